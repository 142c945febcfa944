import type { ServerResponse } from "node:http";
import type { Socket } from "node:net";

export const MAX_PIPELINED = 32;

const unanswered = new WeakMap<Socket, number>();

/**
 * Node reads thousands of pipelined requests from one connection before it turns to the next. Refusing them
 * unread is cheap, and once the refusals queue up Node stops reading that connection.
 */
export function isPipelinedTooDeep(response: ServerResponse): boolean {
  const { socket } = response.req;
  const count = unanswered.get(socket) ?? 0;
  if (count >= MAX_PIPELINED) return true;
  unanswered.set(socket, count + 1);
  response.on("finish", () => unanswered.set(socket, unanswered.get(socket)! - 1));
  return false;
}
