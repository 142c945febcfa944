import { once } from "node:events";
import { connect } from "node:net";
import { expect, onTestFinished, test, vi } from "vitest";
import { serveLocally } from "../../sdk/testing/served";
import { isPipelinedTooDeep } from "./pipelining";

test("a connection has at most 32 unanswered requests, and each answer makes room for one", async () => {
  const seen = [];
  const url = await serveLocally((_request, response) =>
    seen.push({ response, refused: isPipelinedTooDeep(response) }),
  );
  const socket = connect(Number(new URL(url).port), "127.0.0.1").on("error", () => {});
  onTestFinished(() => void socket.destroy());
  async function send(count) {
    const before = seen.length;
    socket.write("GET / HTTP/1.1\r\nHost: localhost\r\n\r\n".repeat(count));
    await vi.waitUntil(() => seen.length === before + count, { timeout: 30_000, interval: 5 });
    return seen.slice(before).map(({ refused }) => refused);
  }
  expect(await send(33)).toEqual([...Array(32).fill(false), true]);
  await once(seen[0].response.end(), "finish");
  expect(await send(2)).toEqual([false, true]);
});
