import { beforeAll, expect, test } from "vitest";
import { builtWithout } from "../testing/without-guards";
import { GUARDS } from "./testing/guards";

/** Random moves need thousands of steps to meet these, so here a scene finds them instead. */
const SCENE_OF = {
  "endings that stick": "a dated payment",
  "barring whoever an intent is for": "a payment for an approver",
  budgets: "a shared budget",
  "ending what an old key signed": "a dated payment",
  "a freeze at the last moment": "a freeze",
  "listing what a lifted freeze releases": "a freeze",
  "listing a token whose approval lapsed": "an approval that lapses in a freeze",
  "taking back only the attempt that was answered": "a throttled payment",
  "never sending again what was accepted": "a throttled payment",
  "the total of a batch": "a large batch",
  "the total of a plan": "a plan",
  "the total under rules that came later": "two halves",
  "barring a record's uploader": "an uploaded credit",
  "barring a run's supplier": "a large batch",
  "following a repair back to its credit": "a recalled credit",
  "doubting a rejection after acceptance": "a bank that contradicts itself",
  "hearing that a failed payment was paid": "a bank that contradicts itself",
  "refusing verdicts on what has ended": "a late objection",
  "remembering objections": "an objection",
  "keeping an objection from a plan's approval": "an objection beside a plan",
  "counting a step whose approval lapsed": "an approved plan",
  "ending a redefined plan": "a plan",
  "one amount an operation": "a second amount",
  "a task's payees": "a task",
  "a task's total": "a task",
  "payee rules for beneficiaries": "a refund to a stranger",
  "keeping totals at a new address": "a charge at a provider",
  "duplicates across payees with one account": "one supplier under two names",
  "reading an account's attributes": "one supplier under two names",
  "a paid failure under another name": "a failure, under two names",
  "doubting a fall that payments do not explain": "a credit note",
  "doubting a rejection after an uploaded return": "an uploaded return of a rejected payment",
  "a freeze on tools": "a tool beside a payment",
  "escalating only late": "an escalation",
  "keeping play money from real money": "a refused payment and the sandbox",
};

let without;
beforeAll(async () => void (without = await builtWithout(GUARDS, "lib/drill/simulation/index.ts")));

test.each(Object.entries(SCENE_OF))("without %s, some ordering of %s breaks an invariant", (name, scene) => {
  expect(without(name).explore(6, [scene]).violation?.fault).toMatch(GUARDS[name].fault);
});

test.each(Object.keys(GUARDS).filter((name) => !SCENE_OF[name]))(
  "without %s, random moves find a fault",
  (name) => {
    const { violation } = without(name).simulate({ steps: 40_000, seed: "1", withTrace: false });
    expect(violation?.fault).toMatch(GUARDS[name].fault);
  },
);

test("a violation comes with a short trace, and its realm can be played alone", () => {
  const { simulate } = without("barring outsiders from rejecting");
  const { violation } = simulate({ steps: 40_000, seed: "1", withTrace: false });
  const alone = simulate({ steps: 400, seed: "1", from: violation.realm }).violation;
  expect(alone).toMatchObject({ fault: violation.fault, realm: violation.realm });
  expect(alone.trace.length).toBeLessThan(20);
  expect(alone.trace.at(-1)).toMatch(/otto votes to (reject|return)/);
});

test("where an ending rests on a closing entry, dropping that entry is found", () => {
  const { violation } = without("endings that stick").tamper({ seed: "1", logs: 0, steps: 0, reach: 0 });
  expect(violation.fault).toMatch(/after its agent's suspension/);
  expect(violation.trace.join("\n")).not.toContain("intent.close");
});
