import { calendarSchema } from "../../../kernel/calendar/calendar";
import { DAY_MS } from "../../../kernel/calendar/day";
import { DEFAULT_WEIGHTS } from "../../../kernel/intents/risk-score";
import { currentOperation } from "../../../kernel/lookup";
import { scriptedReviewer } from "../../scripted-reviewer";
import { addAccount, addAgent, addPerson, found, issueGrant, sampleAccount, setPayees } from "../../set-up";
import { MODEL } from "./stage";

export const POLICY = `@id("all") permit (principal, action, resource);

@id("large") @hold("treasury:2")
forbid (principal, action == Action::"payments.send", resource) when { context.amount > 100000 };

@id("second-look") @review("panel")
forbid (principal, action, resource) when { context has payee && context.payee.groups.contains("reviewed") };

@id("abroad") @flag
forbid (principal, action, resource) when { context has payee && context.payee.country != "DE" };
`;

export const REVIEWERS = ["ash", "birch"];

/** Each part of the script has its own payee, so that no rule that adds up payments joins two parts. */
const PAYEES = "acme bolt crate delta echo fern grove hazel iris juno kite lark moss nova opal".split(" ");

const payees = [
  ...PAYEES.map((id, position) => ({ id, account: sampleAccount(100 + position) })),
  { id: "abroad", account: sampleAccount(200, "NL") },
  { id: "reviewed", account: sampleAccount(201), groups: ["reviewed"] },
].map((payee) => ({ ...payee, name: `${payee.id} Example GmbH` }));

export function partyOf(payee) {
  const { name, account } = payees.find(({ id }) => id === payee);
  return { name, account };
}

/** Up to 100.00 unattended and `dailyUnattended` a day, and up to 10,000.00 with approval. */
export function permission(operation, { currencies = ["EUR"], dailyUnattended = 5000, ...more } = {}) {
  const limits = (each, daily) =>
    currencies.map((currency) => ({
      currency,
      each: `${each}.00 ${currency}`,
      windows: [{ seconds: 86_400, total: `${daily}.00 ${currency}` }],
    }));
  const anywhere = { accounts: "any", payees: "any", countries: "any" };
  return {
    operation,
    ...anywhere,
    limits: limits(10_000, 90_000),
    unattended: limits(100, dailyUnattended),
    ...more,
  };
}

export const unpriced = (operation) =>
  permission(operation, {
    limits: [{ windows: [] }],
    unattended: [{ windows: [{ seconds: 3600, count: 100 }] }],
  });

export function termsOf({ saved: { time } }, label, permissions) {
  return { label, notBefore: time, expires: time + 90 * DAY_MS, depth: 1, permissions };
}

/** Enrols an agent with a grant of its own. */
export async function enrol(stage, id, permissions = [permission("payments.send")]) {
  const { cast, saved } = stage;
  const models = [`${MODEL.family}@${MODEL.version}`];
  await addAgent(cast, { id, name: id, key: cast.signerOf(`agent ${id}`).publicKey, models });
  saved.grants[id] = await issueGrant(cast, id, termsOf(stage, id, permissions));
  return stage.agent(id);
}

/** Defines `name` as `payments.send` is defined, but for `changed`. */
export function defineLikePayment({ gateway, change }, name, changed) {
  const { definition } = currentOperation(gateway.peek(), "payments.send");
  return change({ kind: "operation.define", operation: { ...definition, name, ...changed(definition) } });
}

export async function furnish(stage) {
  const { cast, change } = stage;
  await found(cast, "Frozen Example Bank", ["Ada Example", "Ben Sample"], { homeCountries: ["DE"] });
  await change({ kind: "group.set", id: "treasury", name: "Treasury", signingLimits: "any" });
  await addPerson(cast, "cleo", { name: "Cleo Placeholder" }, ["approver"], ["approvers", "treasury"]);
  await addPerson(cast, "dev", { name: "Dev Specimen" }, ["approver"], ["approvers", "treasury"]);
  await addPerson(cast, "eva", { name: "Eva Fictive" }, ["approver"], ["approvers"]);
  await addPerson(cast, "finn", { name: "Finn Notreal" }, ["auditor"]);
  await addAccount(cast, "main", { name: "Main", account: sampleAccount(1) }, "1000000.00 EUR");
  await setPayees(cast, payees);

  const calendar = calendarSchema.parse({ timeZone: "Europe/Berlin", weekend: [], cutOff: "22:00" });
  await change({ kind: "connector.set", connector: { type: "sandbox", id: "sandbox", calendar } });

  for (const id of REVIEWERS) await scriptedReviewer(cast, id).enrol(id);
  const panel = { id: "panel", name: "Panel", members: REVIEWERS, size: 2, diverse: true };
  await change({ kind: "panel.set", panel: { ...panel, timeoutSeconds: 600, auditPercent: 100 } });
  await change({ kind: "policy.publish", text: POLICY, weights: DEFAULT_WEIGHTS });
}
