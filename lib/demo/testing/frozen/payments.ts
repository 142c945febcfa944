import { setHolders } from "../../../adapters/connectors/sandbox-checks";
import { resumeAwaiting } from "../../../features/bank/awaited-payees";
import { delegateGrant } from "../../../features/grants/delegate-grant";
import { noteRecalls } from "../../../features/incidents/recalls";
import { authenticateAgent } from "../../../features/intents/agent-request";
import { cancelIntent } from "../../../features/intents/cancel-intent";
import { comment } from "../../../features/queue/comment";
import { reviewFlag } from "../../../features/queue/flags";
import { recheckPayees } from "../../../features/queue/recheck";
import { GRANT_TYPE } from "../../../kernel/grants/delegate-grant";
import { orThrow } from "../../../kernel/refusal";
import { proposeBatchAs, voteOnBatchAs } from "../../batches";
import { payment } from "../../scripted-agent";
import { sampleAccount, setPayees } from "../../set-up";
import { enrol, partyOf, permission, termsOf, unpriced } from "./furnish";
import { LOST_ANSWER, SLOW_ANSWER } from "./lost-answers";
import { requireStatus } from "./stage";

const HOUR_MS = 3_600_000;

async function decideHeld(stage, payer) {
  const { gateway, cast } = stage;
  const returned = await payer.pay("acme", "1600.00 EUR", "INV-1");
  orThrow(await cast.vote("cleo", returned.id, "return", "The deposit has not been deducted."));
  const { id } = await payer.pay("acme", "1500.00 EUR", "INV-1", { replaces: returned.id });
  orThrow(await comment(gateway, cast.caller("dev"), { intent: id, comment: "This now agrees." }));
  await setHolders(gateway.store, gateway.id, [partyOf("acme")]);
  await recheckPayees(gateway, ({ intents }) => [intents.get(id)]);
  await stage.approve(id, "cleo", "dev");
  await requireStatus(stage, id, "executed");

  orThrow(await cancelIntent(gateway, payer.caller, (await payer.pay("bolt", "200.00 EUR", "INV-2")).id));
  await requireStatus(stage, (await payer.pay("bolt", "20000.00 EUR", "INV-3")).id, "denied");
}

async function decideBatch({ gateway, cast, settled }, payer) {
  const lines = ["bolt", "crate", "delta"].map((payee) => payment("main", payee, "150.00 EUR", "RUN-1"));
  const { id } = orThrow(await proposeBatchAs(gateway, payer, lines));
  orThrow(await voteOnBatchAs(cast, "cleo", id, { struck: [2], reason: "The goods have not come." }));
  await settled();
}

async function awaitPayee(stage, payer) {
  const payee = { id: "newcomer", name: "Newcomer Example GmbH" };
  const account = sampleAccount(300);
  await payer.act({ operation: "payees.propose", params: { ...payee, iban: account.iban } });
  const { id } = await payer.pay(payee.id, "30.00 EUR", "INV-4");
  await setPayees(stage.cast, [{ ...payee, account }]);
  await resumeAwaiting(stage.gateway);
  await stage.settled();
  await requireStatus(stage, id, "executed");
}

async function delegate(stage, payer) {
  const { gateway, cast, saved } = stage;
  const name = "agent payer's deputy";
  const request = payer.sign(GRANT_TYPE, {
    parent: payer.grant,
    subAgent: { name: "Deputy", key: cast.signerOf(name).publicKey },
    terms: { ...termsOf(stage, "Deputy", [permission("payments.send")]), depth: 0 },
  });
  const { id, agent } = orThrow(
    await delegateGrant(orThrow(authenticateAgent([gateway], request, GRANT_TYPE))),
  );
  saved.grants[agent] = id;
  saved.keys[`agent ${agent}`] = saved.keys[name];
  await requireStatus(stage, (await stage.agent(agent).pay("crate", "25.00 EUR", "INV-5")).id, "executed");
}

/** Nobody votes, so both are reminded, escalated and expired. */
async function leaveToExpire(stage, payer) {
  const { id } = await payer.pay("delta", "300.00 EUR", "INV-6");
  orThrow(await proposeBatchAs(stage.gateway, payer, [payment("main", "delta", "40.00 EUR", "RUN-2")]));
  for (const hours of [37, 18, 18]) await stage.advance(hours * HOUR_MS);
  await requireStatus(stage, id, "expired");
}

async function paySlowly({ gateway, advance }, payer) {
  const { id } = await payer.pay("bolt", "37.00 EUR", `${SLOW_ANSWER} 3`);
  while (gateway.peek().intents.has(id)) {
    await advance(3000);
    await gateway.nextEntry(id, 600);
  }
  await requireStatus({ gateway }, id, "executed");
}

/** Intents and batches that end in each of the ways that they can. */
export async function playPayments(stage) {
  const { gateway, cast, change } = stage;
  const payer = await enrol(stage, "payer", [permission("payments.send"), unpriced("payees.propose")]);
  for (const play of [delegate, decideHeld, decideBatch, awaitPayee, paySlowly]) await play(stage, payer);

  const flagged = await payer.pay("abroad", "50.00 EUR", "INV-7");
  orThrow(await reviewFlag(gateway, cast.caller("finn"), { intent: flagged.id, verdict: "in_order" }));
  const recall = { intents: [flagged.id], stage: "recovered", amount: "20.00", note: "Bank case 4710" };
  orThrow(await noteRecalls(gateway, cast.caller("ada"), recall));

  const lost = await payer.pay("crate", "35.00 EUR", `${LOST_ANSWER} 1`);
  await change({ kind: "outcome.resolve", intent: lost.id, status: "executed", evidence: "Bank case 4711" });
  await requireStatus(stage, lost.id, "executed");
  const another = await payer.pay("crate", "36.00 EUR", `${LOST_ANSWER} 2`);
  await change({
    kind: "outcomes.resolve",
    intents: [another.id],
    status: "executed",
    evidence: "Bank case 4712",
  });
  await requireStatus(stage, another.id, "executed");

  await leaveToExpire(stage, payer);
}
