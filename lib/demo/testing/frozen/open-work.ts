import { deposit } from "../../../adapters/connectors/sandbox-ledger";
import { money } from "../../../kernel/money/money";
import { orThrow } from "../../../kernel/refusal";
import { proposeBatchAs, voteOnBatchAs } from "../../batches";
import { payment } from "../../scripted-agent";
import { addAccount, sampleAccount } from "../../set-up";
import { outsider } from "../../statements";
import { deliverStatement, latestLine } from "./bank-news";
import { enrol, permission } from "./furnish";
import { LOST_ANSWER } from "./lost-answers";
import { payInParts, settleInvoices } from "./plans";
import { datedPayment, requireStatus } from "./stage";

async function failForLackOfFunds(stage) {
  const { gateway, cast, saved } = stage;
  await addAccount(cast, "low", { name: "Low", account: sampleAccount(2) }, "1.00 EUR");
  const { id } = await stage.agent("clerk").act(payment("low", "opal", "44.00 EUR", "OPEN-FAILED"));
  await requireStatus(stage, id, "failed");
  await deposit(gateway.store, gateway.id, "low", money("100.00 EUR"), saved.time + 1);
  return id;
}

async function orderWeeklyPayments(stage) {
  const operation = "standingOrders.create";
  const agent = await enrol(stage, "renter", [permission(operation, { choices: { every: "any" } })]);
  const { params } = payment("main", "opal", "9.00 EUR", "OPEN-RENT");
  const { id } = await agent.act({
    operation,
    params: { ...params, every: "week", startOn: stage.dayIn(1), payments: 4 },
  });
  await requireStatus(stage, id, "executed");
  return id;
}

/** Leaves work that a later release must carry on with. Resolves to the ids that the test needs. */
export async function leaveOpenWork(stage) {
  const { gateway, cast, agent, change, dayIn } = stage;
  const [payer, planner] = [agent("payer"), agent("planner")];
  const ofStatus = async (status, proposing) => {
    const { id } = await proposing;
    await requireStatus(stage, id, status);
    return id;
  };
  async function batchWithOneVote(lines) {
    const { id } = orThrow(await proposeBatchAs(gateway, payer, lines));
    orThrow(await voteOnBatchAs(cast, "cleo", id));
    return id;
  }

  await deliverStatement(stage, [outsider("CRDT", dayIn(0), "75.00 EUR", "Sam Someone", "Valuation 7730")]);

  // It may pay 150.00 EUR a day unattended, and has paid 90.00 EUR.
  const petty = await enrol(stage, "petty", [permission("payments.send", { dailyUnattended: 150 })]);
  const paid = { action: payment("main", "juno", "90.00 EUR", "OPEN-PAID"), jti: "used-idempotency-key" };

  const heldIntent = await ofStatus("held", payer.pay("kite", "1200.00 EUR", "OPEN-HELD"));
  await stage.approve(heldIntent, "cleo");

  return {
    paid: { ...paid, id: await ofStatus("executed", petty.act(paid.action, { jti: paid.jti })) },
    heldIntent,
    heldBatch: await batchWithOneVote([
      payment("main", "lark", "1300.00 EUR", "OPEN-RUN-1"),
      payment("main", "lark", "50.00 EUR", "OPEN-RUN-2"),
    ]),
    datedIntent: await ofStatus(
      "scheduled",
      payer.act(datedPayment("moss", "61.00 EUR", "OPEN-DATED", dayIn(1))),
    ),
    datedBatch: await batchWithOneVote(
      ["OPEN-DATED-1", "OPEN-DATED-2"].map((reference) =>
        datedPayment("nova", "110.00 EUR", reference, dayIn(2)),
      ),
    ),
    inReview: await ofStatus("in_review", agent("claims").pay("reviewed", "22.00 EUR", "OPEN-CLAIM")),
    heldPlan: await payInParts(planner, "bolt", "210.00 EUR", 1),
    runningPlan: await settleInvoices(stage, planner, "crate", ["320.00 EUR", "13.00 EUR"]),
    unknown: await ofStatus("unknown", payer.pay("delta", "36.00 EUR", `${LOST_ANSWER} 2`)),
    standingOrder: await orderWeeklyPayments(stage),
    credit: (await latestLine(stage, "credit")).id,
    failed: await failForLackOfFunds(stage),
    pendingChange: (
      await change({ kind: "group.set", id: "late", name: "Late", signingLimits: "any" }, ["ada"])
    ).id,
  };
}
