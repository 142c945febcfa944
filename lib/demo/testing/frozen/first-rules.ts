import { draftChange } from "../../../features/changes/drafts";
import { signChange } from "../../../features/changes/sign-change";
import { cancelIntent } from "../../../features/intents/cancel-intent";
import { DAY_MS } from "../../../kernel/calendar/day";
import { orThrow } from "../../../kernel/refusal";
import { proposeBatchAs, voteOnBatchAs } from "../../batches";
import { payment } from "../../scripted-agent";
import { addAccount, addPerson, sampleAccount } from "../../set-up";
import { debitAndReturn, deliverStatement } from "./bank-news";
import { defineLikePayment, enrol, permission } from "./furnish";
import { judgeAll } from "./oversight";
import { payInParts, requireCompleted } from "./plans";
import { datedPayment, requireStatus } from "./stage";

/** 1,800.00 EUR in one payment would need two people from Treasury. */
async function splitOverThreshold(stage) {
  const { gateway, cast, agent } = stage;
  const lines = ["SPLIT-1", "SPLIT-2"].map((reference) => payment("main", "iris", "900.00 EUR", reference));
  const batch = orThrow(await proposeBatchAs(gateway, agent("payer"), lines));
  orThrow(await voteOnBatchAs(cast, "eva", batch.id));
  await stage.settled();
  for (const { id } of batch.lines) await requireStatus(stage, id, "executed");

  const plan = await payInParts(agent("planner"), "iris", "900.00 EUR", 2);
  orThrow(await cast.voteOnPlan("eva", plan));
  await requireCompleted(agent("planner"), plan);
}

async function repairToNewAccount(stage) {
  const clerk = stage.agent("clerk");
  const original = await clerk.pay("iris", "2000.00 EUR", "INV-20");
  await stage.approve(original.id, "cleo", "dev");
  await deliverStatement(stage, debitAndReturn(stage, original));
  const { iban } = sampleAccount(666, "LT");
  const params = { original: original.id, amount: "2000.00 EUR", reference: "INV-20", iban };
  const { id } = await clerk.act({ operation: "payments.repair", params });
  await stage.approve(id, "eva");
  await requireStatus(stage, id, "executed");
}

async function rejectFromOutsideGroup({ cast, agent }) {
  const { id } = await agent("payer").pay("iris", "2100.00 EUR", "INV-21");
  orThrow(await cast.vote("eva", id, "reject", "Eva is not in Treasury."));
}

async function suspendOtherAdmins({ gateway, cast, change }) {
  await addPerson(cast, "hal", { name: "Hal Third" }, ["admin"]);
  for (const id of ["ben", "hal"]) await change({ kind: "person.suspend", id }, ["ada"]);
  const draft = orThrow(
    await draftChange(gateway, cast.caller("ada"), { kind: "person.reinstate", id: "ben" }),
  );
  for (const signer of ["ada", "recovery"])
    orThrow(
      await signChange(gateway, cast.caller("ada"), { ...draft, signature: cast.sign(signer, draft.claim) }),
    );
  await change({ kind: "person.reinstate", id: "hal" });
}

async function rotateKeyUnderDatedPayment(stage) {
  const agent = await enrol(stage, "rekeyed");
  const { id } = await agent.act(datedPayment("iris", "60.00 EUR", "INV-22", stage.dayIn(1)));
  const { name, owner, models } = stage.gateway.peek().agents.get("rekeyed");
  const key = stage.cast.signerOf("agent rekeyed, second key").publicKey;
  await stage.change({ kind: "agent.update", id: "rekeyed", name, owner, models, key });
  await stage.advance(DAY_MS);
  await requireStatus(stage, id, "executed");
}

/** No limit covers the fee. */
async function paySecondAmount(stage) {
  await defineLikePayment(stage, "payments.withFee", ({ params, order }) => ({
    params: { ...params, fee: { type: "money", label: "Fee" } },
    order: [...order, "fee"],
  }));
  const agent = await enrol(stage, "fee-payer", [permission("payments.withFee")]);
  const params = { ...payment("main", "iris", "1.00 EUR", "INV-23").params, fee: "50000.00 EUR" };
  await requireStatus(stage, (await agent.act({ operation: "payments.withFee", params })).id, "executed");
}

async function resendAfterObjection(stage) {
  const agent = stage.agent("claims");
  const objected = await agent.pay("reviewed", "70.00 EUR", "CLAIM-3");
  await judgeAll(stage, "object");
  await requireStatus(stage, objected.id, "held");
  orThrow(await cancelIntent(stage.gateway, agent.caller, objected.id));
  const resent = await agent.pay("reviewed", "70.00 EUR", "CLAIM-3");
  await judgeAll(stage, "pass");
  await requireStatus(stage, resent.id, "executed");
}

async function payInWithdrawnCurrencies(stage) {
  const currencies = ["ANG", "BGN"];
  const agent = await enrol(stage, "exchanger", [permission("payments.send", { currencies })]);
  for (const [position, currency] of currencies.entries()) {
    const account = currency.toLowerCase();
    await addAccount(
      stage.cast,
      account,
      { name: currency, account: sampleAccount(10 + position) },
      `500.00 ${currency}`,
    );
    const { id } = await agent.act(payment(account, "iris", `65.00 ${currency}`, `INV-${currency}`));
    await requireStatus(stage, id, "executed");
  }
}

/** What version 1 of the rules allows and later versions need not. Its evidence must verify all the same. */
export async function playFirstRules(stage) {
  await splitOverThreshold(stage);
  await repairToNewAccount(stage);
  await rejectFromOutsideGroup(stage);
  await suspendOtherAdmins(stage);
  await rotateKeyUnderDatedPayment(stage);
  await paySecondAmount(stage);
  await resendAfterObjection(stage);
  await payInWithdrawnCurrencies(stage);
}
