import { expect } from "vitest";
import { bankAccount } from "../../../adapters/connectors/sandbox-ledger";
import { payStandingOrders } from "../../../adapters/connectors/sandbox-standing-orders";
import { readBatch } from "../../../features/batches/read-batch";
import { readPendingChange } from "../../../features/changes/pending-changes";
import { readIntent } from "../../../features/intents/read-intent";
import { DAY_MS } from "../../../kernel/calendar/day";
import { orThrow } from "../../../kernel/refusal";
import { voteOnBatchAs } from "../../batches";
import { judgeAll } from "./oversight";

const HOUR_MS = 3_600_000;

const brief = ({ status, reasons }) => [status, ...reasons.map(({ code }) => code)];

const statusOf = async ({ gateway }, id) =>
  (await gateway.store.db.intent.findUniqueOrThrow({ where: { id } })).status;

const countsOf = async ({ gateway, agent }, batch) =>
  orThrow(await readBatch(gateway, agent("payer").caller, batch)).counts;

async function lostAnswerIsAskedForAgain({ gateway, agent, open }) {
  const intent = await readIntent(gateway, agent("payer").caller, open.unknown, { ms: 20_000 });
  expect(intent.status).toBe("executed");
}

async function idempotencyKeyGivesTheOriginal({ agent, open: { paid } }) {
  const { action, jti, id } = paid;
  expect(await agent("petty").propose(action, { jti })).toMatchObject({ id, status: "executed" });
  const other = { ...action, params: { ...action.params, amount: "1.00 EUR" } };
  expect(await agent("petty").propose(other, { jti })).toMatchObject({ code: "idempotency_conflict" });
}

async function windowStillCounts({ agent }) {
  expect(brief(await agent("petty").pay("acme", "60.01 EUR", "OVER"))).toEqual(["held", "unattended_limit"]);
  expect((await agent("petty").pay("acme", "60.00 EUR", "WITHIN")).status).toBe("executed");
}

async function resentInvoiceIsHeld({ agent, open }) {
  expect(brief(await agent("payer").act(open.paid.action))).toEqual(["held", "duplicate"]);
}

async function secondVoteReleasesTheIntent({ cast, approve, open: { heldIntent } }) {
  expect(await cast.vote("cleo", heldIntent)).toMatchObject({ code: "already_voted" });
  await approve(heldIntent, "dev");
  expect(await cast.vote("dev", heldIntent)).toMatchObject({ code: "not_held" });
}

async function secondVoteReleasesTheBatch({ cast, open: { heldBatch } }) {
  expect(await voteOnBatchAs(cast, "cleo", heldBatch)).toMatchObject({ code: "already_voted" });
  expect(await voteOnBatchAs(cast, "dev", heldBatch)).toMatchObject({ status: "approved" });
  expect(await voteOnBatchAs(cast, "dev", heldBatch)).toMatchObject({ code: "not_held" });
}

async function reviewConcludes(stage) {
  await judgeAll(stage, "pass");
  // Under version 1 this agent got round an objection to the same payee, which now stands in this payment's way.
  if (stage.gateway.peek().rulesPeriods[0].version === 1) {
    await judgeAll(stage, "pass");
    expect(await statusOf(stage, stage.open.inReview)).toBe("held");
    await stage.approve(stage.open.inReview, "cleo");
  }
  expect(await statusOf(stage, stage.open.inReview)).toBe("executed");
}

async function heldPlanFinishes({ cast, agent, open: { heldPlan } }) {
  orThrow(await cast.voteOnPlan("cleo", heldPlan));
  expect((await agent("planner").rested(heldPlan)).status).toBe("completed");
}

async function runningPlanFinishes({ agent, approve, open: { runningPlan } }) {
  const { steps } = await agent("planner").rested(runningPlan);
  await approve(steps.at(-1).intent.id, "cleo");
  expect((await agent("planner").rested(runningPlan)).status).toBe("completed");
}

async function changeIsCountersigned({ gateway, cast, open }) {
  const { draft } = orThrow(await readPendingChange(gateway, cast.caller("ben"), open.pendingChange));
  expect(await cast.signDraft("ben", draft)).toMatchObject({ made: true });
}

async function creditIsRefundedAndFailureRepaired(stage) {
  const { credit, failed } = stage.open;
  const act = (operation, original, amount, reference) =>
    stage.agent("clerk").act({ operation, params: { original, amount, reference } });
  // A record from version 1 does not say whose money it was, so a person looks.
  async function expectExecuted(proposed) {
    const { id, status } = await proposed;
    if (stage.gateway.peek().rulesPeriods[0].version === 1) {
      expect(status).toBe("held");
      await stage.approve(id, "cleo");
    }
    expect(await statusOf(stage, id)).toBe("executed");
  }
  // The credit came in a real bank's file, so the sandbox cannot pay it back.
  await stage.pointAt("files", "payments.refund");
  await stage.change({ kind: "checks.set", screenedElsewhere: true });
  await expectExecuted(act("payments.refund", credit, "75.00 EUR", "Refund"));
  expect((await act("payments.refund", credit, "0.01 EUR", "One cent more")).status).toBe("denied");
  await expectExecuted(act("payments.repair", failed, "44.00 EUR", "OPEN-FAILED"));
}

/** The data was left at ten in the morning in Berlin, so the next day begins there in under 14 hours. */
async function datedIntentGoesOnItsDay(stage) {
  await stage.advance(13 * HOUR_MS);
  expect(await statusOf(stage, stage.open.datedIntent)).toBe("scheduled");
  await stage.advance(HOUR_MS);
  expect(await statusOf(stage, stage.open.datedIntent)).toBe("executed");
}

async function datedBatchGoesOnItsDay(stage) {
  expect(await countsOf(stage, stage.open.datedBatch)).toEqual({ scheduled: 2 });
  await stage.advance(DAY_MS);
  expect(await countsOf(stage, stage.open.datedBatch)).toEqual({ executed: 2 });
}

const standingOrderPays = ({ gateway }) => payStandingOrders(gateway.store, gateway.id, gateway.now());

/** What a release must be able to do with the open work, in order, and the euros that the bank pays for each. */
export const CARRYING_ON = [
  [lostAnswerIsAskedForAgain, 0],
  [idempotencyKeyGivesTheOriginal, 0],
  [windowStillCounts, 60],
  [resentInvoiceIsHeld, 0],
  [secondVoteReleasesTheIntent, 1200],
  [secondVoteReleasesTheBatch, 1300 + 50],
  [reviewConcludes, 22],
  [heldPlanFinishes, 210],
  [runningPlanFinishes, 320 + 13],
  [changeIsCountersigned, 0],
  [creditIsRefundedAndFailureRepaired, 44],
  [datedIntentGoesOnItsDay, 61],
  [datedBatchGoesOnItsDay, 110 + 110],
  [standingOrderPays, 9],
];

/** All that the sandbox bank has ever paid out in euros. */
export async function eurosPaid({ gateway, settled }) {
  await settled();
  const where = { id: bankAccount("clearing", "EUR") };
  return Number((await gateway.store.db.sandboxAccount.findFirstOrThrow({ where })).balanceMinor) / 100;
}
