import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { mostSpent } from "@/lib/features/grants/loss-bound-limits";

const SECONDS = { "an hour": 3600, "a day": 86_400 };
const figure = (text) => Number(text.replaceAll(",", ""));

function windowOf(text) {
  const [, amount, actions, length] = /^([\d,]+) (actions )?(.+)$/.exec(text);
  return {
    seconds: SECONDS[length],
    ...(actions ? { count: figure(amount) } : { total: `${figure(amount)} JPY` }),
  };
}

test("the examples in loss-bound.md give the bounds that it states", () => {
  const page = readFileSync(new URL("guides/admins/loss-bound.md", import.meta.url), "utf8");
  const rows = [...page.matchAll(/^\| (\d+) +\| (.+?) +\| (\d+) hours \| ([\d,]+) +\|$/gm)];
  expect(rows).toHaveLength(4);
  for (const [, each, windows, hours, bound] of rows) {
    const limit = { each: `${each} JPY`, windows: windows.split(", ").map(windowOf) };
    expect(mostSpent([limit])(hours * 3_600_000)).toBe(BigInt(figure(bound)));
  }
});
