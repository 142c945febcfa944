// Two realms that differ only in what a grant does not cover must look the same to its holder.
import { seededRandom } from "../../../demo/random";
import { addAccount, sampleAccount, setPayees } from "../../../demo/set-up";
import { startDispatcher } from "../../../engine/dispatcher";
import { credit, openBankRig } from "../../../features/bank/testing/bank-rig";
import { startRunner } from "../../../features/plans/start-runner";
import { planOf, unpriced } from "../../../features/plans/testing/plan-rig";
import { importBills } from "../../../features/records/import-bills";
import { orThrow } from "../../../kernel/refusal";
import { serveLocally } from "../../../sdk/testing/served";
import { createApi } from "../api";

const PAYEES = [
  { id: "p0", country: "DE", groups: ["inner"] },
  { id: "p1", country: "NL", groups: ["inner"] },
  { id: "p2", country: "DE", groups: [] },
  { id: "p3", country: "DE", groups: [] },
];
const ACCOUNTS = { main: sampleAccount(1), payroll: sampleAccount(7) };
const READS = {
  "accounts.list": "{ limit: 50 }",
  "transactions.recent": "{ limit: 50 }",
  "standingOrders.list": "{ limit: 50 }",
  "invoices.due": "{ limit: 50 }",
  "payees.match": '{ name: "Secret 0 of p2" }',
};
const LISTS =
  "authority payees payees?q=secret bills records?state=failed records?state=received intents today plans/surface";
const START = Date.parse("2027-03-01T12:00:00Z");

const scopeOf = (random) => ({
  accounts: random.pick([["main"], ["main"], "any"]),
  countries: random.pick([["DE"], "any"]),
  ...random.pick([{ payees: ["p0"] }, { payees: ["p0", "p1"] }, { payeeGroups: ["inner"] }]),
});

const covers = ({ payees, payeeGroups, countries }, { id, groups, country }) =>
  (payees?.includes(id) ?? groups.includes(payeeGroups[0])) &&
  (countries === "any" || countries.includes(country));

/** Nobody sees an account number, so the twins differ in all of them. */
async function furnish({ cast }, scope, twin) {
  await addAccount(cast, "payroll", { name: "Payroll", account: ACCOUNTS.payroll }, "100000.00 EUR");
  const payees = PAYEES.map((payee, place) => ({
    id: payee.id,
    groups: payee.groups,
    name: covers(scope, payee) ? `Known ${payee.id}` : `Secret ${twin} of ${payee.id}`,
    account: sampleAccount(100 + 10 * twin + place, payee.country),
  }));
  const onlyHere = { id: `only-${twin}`, name: "Secret", account: sampleAccount(200) };
  await setPayees(cast, [...payees, onlyHere]);
}

/** Another agent's day. What the grant covers is drawn from `shared`, and the rest from `secret`. */
async function live(rig, scope, shared, secret) {
  const paying = rig.terms().permissions[0];
  const permissions = [paying, { ...paying, operation: "standingOrders.create" }];
  const other = await rig.agent("other", rig.terms({}, { permissions }));
  const hidden = PAYEES.filter((payee) => !covers(scope, payee));
  const [bills, intents] = [[], []];
  for (let step = 0; step < 30; step++) {
    const kind = shared.pick(["paid", "paid", "failed", "order", "bill", "credit"]);
    const [from, drawn] = [shared.pick(Object.keys(ACCOUNTS)), shared.pick(PAYEES)];
    const amount = `${1 + shared.below(20)}.00 EUR`;
    const seesAccount = scope.accounts === "any" || from === "main";
    const seesPayee = kind === "credit" || covers(scope, drawn);
    // A payment from a granted account shows in its balance, whoever got it.
    if (!(seesAccount && (seesPayee || kind === "paid")) && secret.below(2)) continue;
    const payee = (seesPayee ? drawn : secret.pick(hidden)).id;
    const reference = `${kind} ${step}${seesAccount && seesPayee ? "" : `-${secret.below(1000)}`}`;
    if (kind === "bill")
      bills.push({ id: `b${step}`, account: from, payee, amount, number: reference, dueOn: "2027-03-02" });
    else if (kind === "credit") {
      const counterparty = { name: `Payer ${step}`, account: sampleAccount(300 + secret.below(100)) };
      orThrow(
        await rig.deliver(
          rig.statement([credit(amount, { counterparty, reference })], { account: ACCOUNTS[from] }),
        ),
      );
    } else {
      const order = kind === "order" && { every: "week", payments: 2, startOn: "2027-06-01" };
      const operation = order ? "standingOrders.create" : "payments.send";
      intents.push(
        orThrow(await other.propose({ operation, params: { from, payee, amount, reference, ...order } })).id,
      );
    }
  }
  orThrow(await importBills(rig.gateway, { bills }));
  return intents;
}

/** Ids are random, and a cursor is a place in the log, whose size is public. */
const withoutIds = (text) =>
  text.replace(/\b[0-9a-f]{32}(?:[0-9a-f]{32})?\b/g, "ID").replace(/"next":"\d+"/g, '"next":"N"');

async function askEverything(rig, agent, othersIntent) {
  const url = await serveLocally(createApi([rig.gateway], rig.gateway.log, Infinity).handle);
  const answers = {};
  async function ask(question, path, body) {
    const headers = { authorization: `Bearer ${agent.sign("procura-access+jwt")}` };
    const answer = await fetch(`${url}/api/v1/${path}`, body ? { method: "POST", body } : { headers });
    answers[question] = `${answer.status} ${withoutIds(await answer.text())}`;
  }
  for (const list of LISTS.split(" ")) await ask(list, list);
  await ask("tools", `tools?grant=${agent.grant}`);
  for (const part of ["", "/receipt"]) await ask(`another's intent${part}`, `intents/${othersIntent}${part}`);
  for (const [read, given] of Object.entries(READS)) {
    const source = planOf(`needs: ["${read}"]`, `return await ${read}(${given});`);
    await ask(read, `plans/${orThrow(await agent.plan(source)).id}?wait=30`);
  }
  for (const from of Object.keys(ACCOUNTS)) {
    for (const payee of ["p0", "p1", "p2", "only-0"]) {
      const action = {
        operation: "payments.send",
        params: { from, payee, amount: "1.00 EUR", reference: from },
      };
      for (const dryRun of [true, false])
        await ask(`${from} to ${payee}, dry: ${dryRun}`, "intents", agent.envelope(action, { dryRun }));
    }
  }
  return answers;
}

/** What the holder of a seeded grant is told, by question, in twin 0 or 1 of a seeded realm. */
export async function answersIn(seed, twin) {
  const shared = seededRandom(seed);
  const execute = async ({ action: { params } }) => ({
    status: params.reference.startsWith("failed") ? "failed" : "executed",
  });
  const rig = await openBankRig({
    start: START,
    connectors: { sandbox: { deduplicates: true, execute } },
    services: [startDispatcher, (gateway) => startRunner(gateway, {})],
  });
  const scope = scopeOf(shared);
  await furnish(rig, scope, twin);
  const [othersIntent] = await live(rig, scope, shared, seededRandom(`${seed} ${twin}`));
  const paying = rig.terms().permissions[0];
  const permissions = [
    ...["send", "refund", "repair"].map((name) => ({ ...paying, operation: `payments.${name}` })),
    ...Object.keys(READS).map(unpriced),
  ].map((permission) => ({ ...permission, payees: undefined, ...scope }));
  return askEverything(rig, await rig.agent("narrow", rig.terms({}, { permissions })), othersIntent);
}
