import { handleEffect } from "../../../features/plans/handle-effect";
import { draftLibrary } from "../../../features/plans/libraries";
import { importBills } from "../../../features/records/import-bills";
import { orThrow } from "../../../kernel/refusal";
import { BLOCK_AND_FAIL, CARD_EFFECTS, CARD_PERMISSIONS } from "./card-effects";
import { enrol, permission, unpriced } from "./furnish";

const LIBRARY = `export async function settle(bill: Invoice) {
  await invoices.reserve({ invoice: bill.id });
  await emit.payments.send({ from: bill.account, payee: bill.payee, amount: bill.amount, reference: bill.reference });
}`;

const SETTLE_DUE = `import { settle } from "invoice-tools";
export default plan({
  needs: ["invoices.due"],
  effects: { "invoices.reserve": { calls: 2 } },
  emits: { "payments.send": { calls: 2, each: "400.00 EUR" } },
}, async () => {
  const due = await invoices.due({ limit: 2 });
  for (const bill of due) await settle(bill);
  return due.length;
});`;

/** Resolves to the id of a plan that pays two invoices, once it has ended or waits for a person. */
export async function settleInvoices({ gateway, dayIn }, planner, payee, amounts) {
  const invoices = amounts.map((amount, position) => {
    const id = `${payee}-${position}`;
    return { id, number: id, account: "main", payee, amount, dueOn: dayIn(position) };
  });
  orThrow(await importBills(gateway, { bills: invoices }));
  const { id } = orThrow(await planner.plan(SETTLE_DUE));
  await planner.rested(id);
  return id;
}

/** Resolves to the id of a plan that is given its payee, and so waits for a person to approve it whole. */
export async function payInParts(planner, payee, amount, parts) {
  const payments = Array.from(
    { length: parts },
    (_unused, part) =>
      `await emit.payments.send({ from: input.from, payee: input.payee, amount: money("${amount}"), reference: "Part ${part + 1}" });`,
  );
  const source = `export default plan({
  inputs: { from: "Account", payee: "Payee" },
  emits: { "payments.send": { calls: ${parts}, each: "${amount}" } },
}, async () => {
  ${payments.join("\n  ")}
});`;
  return orThrow(await planner.plan(source, { inputs: { from: "main", payee } })).id;
}

export async function requireCompleted(planner, id) {
  const plan = await planner.rested(id);
  if (plan.status !== "completed") throw new Error(`A plan did not complete: ${JSON.stringify(plan)}`);
}

async function leaveEffect(stage) {
  for (const operation of CARD_EFFECTS) await stage.change({ kind: "operation.define", operation });
  const blocker = await enrol(stage, "blocker", CARD_PERMISSIONS);
  const { id, steps } = await blocker.rested(orThrow(await blocker.plan(BLOCK_AND_FAIL)).id);
  const handling = { plan: id, effect: steps[0].intent.id, note: "Unblocked by hand." };
  orThrow(await handleEffect(stage.gateway, stage.cast.caller("ada"), handling));
}

export async function playPlans(stage) {
  const { gateway, cast } = stage;
  const draft = orThrow(
    await draftLibrary(gateway, cast.caller("ada"), { name: "invoice-tools", source: LIBRARY }),
  );
  for (const admin of cast.admins) orThrow(await cast.signDraft(admin, draft));
  const ledger = ["invoices.due", "invoices.reserve", "invoices.release"].map(unpriced);
  const planner = await enrol(stage, "planner", [permission("payments.send"), ...ledger]);

  await requireCompleted(planner, await settleInvoices(stage, planner, "hazel", ["10.00 EUR", "20.00 EUR"]));
  const approved = await payInParts(planner, "hazel", "200.00 EUR", 1);
  orThrow(await cast.voteOnPlan("cleo", approved));
  await requireCompleted(planner, approved);
  orThrow(
    await cast.voteOnPlan("cleo", await payInParts(planner, "hazel", "201.00 EUR", 1), "reject", "Paid."),
  );
  orThrow(await planner.plan("export default plan({}, async () => { await fetch(); });"));
  await leaveEffect(stage);
}
