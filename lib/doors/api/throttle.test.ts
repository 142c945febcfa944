import { expect, test, vi } from "vitest";
import { throttle } from "./throttle";

test("an agent is refused past its requests a second, alone and only for that second", () => {
  const clock = vi.spyOn(performance, "now").mockReturnValue(5000);
  const count = throttle(2);
  expect(["noisy", "noisy", "noisy", "quiet"].map((name) => count(name))).toMatchObject([
    undefined,
    undefined,
    { code: "too_many_requests", message: expect.stringContaining("2 requests a second") },
    undefined,
  ]);
  clock.mockReturnValue(6000);
  expect(count("noisy")).toBeUndefined();
});
