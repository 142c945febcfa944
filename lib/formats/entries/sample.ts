import type { Primitives } from "../../kernel/crypto/primitives";

export const SAMPLE_SIZE = 25;
export const MAX_OPENED = 1000;

/** Draws the intents for which the digest of the seed, a line feed and the id is lowest. Anybody can repeat it. */
export function sampler(crypto: Primitives, seed: string, size: number) {
  let tickets: string[] = [];
  const lowest = () => (tickets = tickets.sort().slice(0, size));
  return {
    offer(intent: string): void {
      if (tickets.push(crypto.digest(`${seed}\n${intent}`) + intent) > 2 * MAX_OPENED) lowest();
    },
    drawn: () => lowest().map((ticket) => ticket.slice(64)),
  };
}
