import { defineMail } from "../../../demo/mail";
import { startDispatcher } from "../../../engine/dispatcher";
import { foldText } from "../../../kernel/catalogue/sealed-action";
import { orThrow } from "../../../kernel/refusal";
import { DAY_MS, limit, openRig } from "../../../testing/rig";
import { importBills } from "../../records/import-bills";
import { readPlan } from "../read-plan";
import { startRunner } from "../start-runner";

export const READS = ["docs.read", "extract.invoice", "invoices.match", "invoices.due", "payees.match"];
const RESERVING = ["invoices.reserve", "invoices.release"];

export const PAY = `await emit.payments.send({ from: bill.account, payee: bill.payee, amount: bill.amount, reference: bill.reference });`;

export const planOf = (header, body) => `export default plan({ ${header} }, async () => {\n${body}\n});`;

/** Does `body` with each of up to `calls` invoices that are due. */
export const payingPlan = ({ calls = 3, each = 500, total = calls * each, header = "", body = PAY } = {}) =>
  planOf(
    `needs: ["invoices.due"], emits: { "payments.send": { calls: ${calls}, each: "${each} EUR", total: "${total} EUR" } }, ${header}`,
    `const due = await invoices.due({ limit: ${calls} });\nfor (const bill of due) {\n${body}\n}\nreturn due.length;`,
  );

export const RESERVE_THEN_PAY = payingPlan({
  header: 'effects: { "invoices.reserve": { calls: 3 } }',
  body: `await invoices.reserve({ invoice: bill.id });\n${PAY}`,
});

/** Pays the payee that it is given, so it waits for a person to approve it whole. */
export const PAY_INPUT = planOf(
  'inputs: { from: "Account", payee: "Payee", amount: "Money" }, emits: { "payments.send": { calls: 1, each: "900 EUR" } }',
  'await emit.payments.send({ from: input.from, payee: input.payee, amount: input.amount, reference: "Deposit" });',
);

export const unpriced = (operation) => ({
  operation,
  accounts: "any",
  payees: "any",
  countries: "any",
  limits: [{ windows: [] }],
  unattended: [{ windows: [{ seconds: 3600, count: 100 }] }],
});

/**
 * The usual rig with a runner, and the agent `bot`: it holds `keys`, and pays up to 100.00 EUR unattended.
 * The ledger has an invoice from acme for each of `euros`, named INV-0 and so on.
 */
export async function openPlanRig({
  euros = [10, 20, 30],
  keys = [...READS, ...RESERVING],
  environment = {},
  mailServer = "",
  operations = [],
  ...options
} = {}) {
  const rig = await openRig({
    services: [startDispatcher, (gateway) => startRunner(gateway, environment)],
    ...options,
  });
  const { gateway, cast, clock } = rig;
  if (mailServer) await defineMail(cast, mailServer);
  for (const operation of operations) orThrow(await cast.change({ kind: "operation.define", operation }));
  const terms = (granted = keys) => {
    const paying = rig.terms({ unattended: limit(100, { seconds: 86_400, total: 100_000 }) });
    return { ...paying, permissions: [...paying.permissions, ...granted.map(unpriced)] };
  };
  const bot = await rig.agent("bot", terms());
  const bills = euros.map((amount, index) => ({
    id: `INV-${index}`,
    account: "main",
    payee: "acme",
    amount: `${amount}.00 EUR`,
    number: `INV-${index}`,
    dueOn: new Date(clock.now + index * DAY_MS).toISOString().slice(0, 10),
  }));
  // An import would upgrade a realm of version 1, which kept its ledger in a table.
  if (gateway.peek().rules === 1) {
    const data = bills.map(({ number, ...bill }) => ({
      ...bill,
      realm: gateway.id,
      currency: "EUR",
      reference: number,
      folded: foldText(number),
    }));
    await gateway.store.write(({ db }) => db.ledgerInvoice.createMany({ data }));
  } else orThrow(await importBills(gateway, { bills }));

  /** The plan once it has ended or waits for a person. */
  const rested = async ({ id }, agent = "bot") =>
    orThrow(await readPlan(gateway, { realm: gateway.id, agent }, id, { ms: 50_000, orHeld: true }));

  return {
    ...rig,
    bot,
    planTerms: terms,
    rested,
    ended: async ({ id }) =>
      orThrow(await readPlan(gateway, { realm: gateway.id, agent: "bot" }, id, { ms: 50_000 })),
    run: async (source, claims) => rested(orThrow(await bot.plan(source, claims))),
    spentEuros: async () => 1_000_000 - Number(await rig.balance()) / 100,
    /** What has been reserved and not released, whether or not its plan still runs. */
    async reserved() {
      const rows = await gateway.store.db.billReservation.findMany({ orderBy: { bill: "asc" } });
      return rows.map(({ bill }) => bill);
    },
  };
}

export const stepsOf = ({ steps }) =>
  steps.map(({ operation, intent, failed }) => `${operation} ${intent?.status ?? failed ?? "read"}`);

export const codesOf = ({ reasons }) => reasons.map(({ code }) => code);
