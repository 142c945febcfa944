import { afterEach, beforeEach, expect, test, vi } from "vitest";
import {
  MAKE_WAY_MS,
  MAX_WAIT_MS,
  MAX_WAITING,
  MAX_WAITING_IN_FLOOD,
  MAX_WAITING_PER_KEY,
  waitingRoom,
} from "./waiting-room";

beforeEach(() => void vi.useFakeTimers({ toFake: ["performance"] }));
afterEach(() => void vi.useRealTimers());

const send = (wait, key, length) => Array.from({ length }, () => wait(key));
const refusedOf = async (answers) => (await Promise.all(answers)).flatMap((answer) => answer?.code ?? []);

test("a burst is served whole, and a key that overflows has a short line until it has been quiet", async () => {
  const { wait } = waitingRoom(() => false);
  expect(await refusedOf(send(wait, "noisy", MAX_WAITING_PER_KEY))).toEqual([]);
  expect(await refusedOf(send(wait, "noisy", MAX_WAITING_PER_KEY + 1))).toEqual(["too_many_requests"]);
  expect(await refusedOf(send(wait, "noisy", MAX_WAITING_IN_FLOOD + 1))).toEqual(["too_many_requests"]);
  expect(await refusedOf(send(wait, "other", MAX_WAITING_PER_KEY))).toEqual([]);
  vi.advanceTimersByTime(1000);
  expect(await refusedOf(send(wait, "noisy", MAX_WAITING_PER_KEY))).toEqual([]);
});

test("a request does not wait behind another key's line", async () => {
  const { wait } = waitingRoom(() => false);
  const order = [];
  const keys = [...Array(1000).fill("noisy"), "quiet"];
  await Promise.all(keys.map(async (key) => order.push((await wait(key)) ?? key)));
  expect(order.indexOf("quiet")).toBe(1);
});

test("ever new keys cannot fill memory", async () => {
  const { wait } = waitingRoom(() => false);
  const answers = Array.from({ length: MAX_WAITING + 1 }, (_unused, key) => wait(`${key}`));
  expect(await refusedOf(answers)).toEqual(["overloaded"]);
});

test("a line waits while its realm is busy, holds up no other, and is refused after a second", async () => {
  const busy = new Set(["stuck", "slow"]);
  const { wait } = waitingRoom((key) => busy.has(key));
  const [stuck, slow] = [wait("stuck"), wait("slow")];
  expect(await wait("free")).toBeUndefined();
  busy.delete("slow");
  expect(await slow).toBeUndefined();
  vi.advanceTimersByTime(MAX_WAIT_MS + 1);
  expect(await stuck).toMatchObject({ code: "overloaded" });
});

test("only a flooding key makes way for a person, and not for ever", async () => {
  const { wait, makeWay } = waitingRoom(() => false);
  await refusedOf(send(wait, "noisy", MAX_WAITING_PER_KEY + 1));
  void makeWay(new Promise(() => {}));
  const order = [];
  const noisy = wait("noisy").then((refusal) => order.push(refusal ?? "noisy"));
  order.push((await wait("quiet")) ?? "quiet");
  vi.advanceTimersByTime(MAKE_WAY_MS);
  await noisy;
  expect(order).toEqual(["quiet", "noisy"]);
});

test("refusals make way for a person too, so that a flood's connections are not read meanwhile", async () => {
  const { wait, makeWay } = waitingRoom((key) => key === "noisy");
  send(wait, "noisy", MAX_WAITING_PER_KEY);
  void makeWay(new Promise(() => {}));
  const order = [];
  const refused = wait("noisy").then(({ code }) => order.push(code));
  order.push((await wait("quiet")) ?? "quiet");
  vi.advanceTimersByTime(MAKE_WAY_MS);
  await refused;
  expect(order).toEqual(["quiet", "too_many_requests"]);
  vi.advanceTimersByTime(MAX_WAIT_MS);
});
