import { spawnSync } from "node:child_process";
import { expect, test } from "vitest";
import { packageRoot } from "../../adapters/store/package-root";
import { crash } from "./fork";
import { furnishedRealm } from "./furnish";
import { explore, tamper } from "./index";
import { MOVES, play } from "./play";
import { replay } from "./replay";
import { openStage } from "./stage";

const KINDS = ["payment", "dated", "line", "step", "refund", "repair", "standing order"];

const EVENTS = [
  "freeze",
  "stop",
  "withdrawal",
  "agent's suspension",
  "key's rotation",
  "grant's revocation",
  "grant's renewal",
  "payee's block",
  "change of rules",
  "crash",
];

/** The built command is also several times as fast as the modules are under Vitest. */
const run = (...args) =>
  spawnSync(process.execPath, ["dist/procura.js", "simulate", ...args], {
    cwd: packageRoot,
    encoding: "utf8",
  });

test("random moves break no invariant, pay all that is legitimate, and really mix the features", () => {
  const { violation, legitimate, counts } = JSON.parse(run("--steps", "24000", "--json").stdout);
  expect(violation).toBeUndefined();
  expect(legitimate).toEqual({ payments: 720, unpaid: 0 });

  const expected = [
    ...MOVES.map(([name]) => `move: ${name}`),
    ...KINDS.map((kind) => `paid: ${kind}, approved`),
    ...["payment", "dated", "refund", "repair"].map((kind) => `paid: ${kind}, unattended`),
    ...["payment", "dated", "line", "repair"].flatMap((kind) =>
      EVENTS.map((event) => `collision: ${kind} and ${event}`),
    ),
    ...["plan", "step", "refund", "standing order"].flatMap((kind) =>
      ["freeze", "stop"].map((event) => `collision: ${kind} and ${event}`),
    ),
    "paid: approved by a deputy",
    "paid: approved for a name mismatch",
    "paid: approved for an account that only the agent vouches for",
    "paid: approved for an amount far above its payee's median",
    "paid: approved after escalation",
    "paid: under a task grant",
    "paid: in play money",
    "paid: for a sub-agent",
    "paid: under a shared budget",
    "paid: a further part of a bill",
    "paid: a further part of a charge",
    "paid: charge, approved",
    "paid: to an account that payees share",
    "collision: charge and freeze",
    "collision: charge and stop",
    "a call passed through",
    "paid: passed by a panel",
    "paid: sent again after a lost answer",
    "paid: sent again after being put off",
    "collision: retry and stop",
    "bank: rejected vaguely after paid",
    "bank: paid after refused",
  ];
  expect(expected.filter((name) => !counts[name])).toEqual([]);
});

test("no ordering of a scene's moves, five deep, breaks an invariant", () => {
  const { violation, scenes } = explore(5);
  expect(violation).toBeUndefined();
  expect(Object.keys(scenes).filter((name) => scenes[name].spends === 0)).toEqual([]);
});

test("dropping an entry, or moving it by one, gets no spend past the invariants", () => {
  const { violation, forgeries, spends } = tamper({ seed: "1", logs: 1, steps: 50, reach: 1 });
  expect(violation).toBeUndefined();
  expect(Math.min(forgeries, spends)).toBeGreaterThan(300);
});

test("a realm that crashed writes the same log as one that never did", () => {
  const furnished = furnishedRealm(openStage("stand-in"));
  const { realm } = play(furnished, "crashes", 200);
  const crashing = realm.trail.flatMap((done, place) =>
    place % 20 ? done : [done, { ...done, deed: crash, isLogged: false }],
  );
  expect(replay(furnished, crashing).log.prev).toBe(realm.log.prev);
  expect(
    replay(
      furnished,
      realm.trail.filter(({ isLogged }) => isLogged),
    ).log.prev,
  ).toBe(realm.log.prev);
});

test("procura simulate prints its seed and what it did, with real signatures too", () => {
  const { status, stdout } = run("--steps", "400", "--seed", "7", "--real-signatures");
  expect(stdout).toMatch(
    /Seed 7, with real signatures: 400 steps[^]*12 legitimate payments, 0 of them unpaid/,
  );
  expect(status).toBe(0);
});
