import { nodePolicyEngine } from "../../adapters/cedar/node";
import { nodePrimitives } from "../../adapters/keys/node-primitives";
import { softwareSigner } from "../../adapters/keys/software-key";
import { windowFor } from "../../features/intents/facts";
import { standardOperations } from "../../formats/standard-operations";
import { calendarSchema } from "../calendar/calendar";
import { DAY_MS } from "../calendar/day";
import { addOperation } from "../catalogue/define-operation";
import { tagger } from "../crypto/tag";
import { thumbprint } from "../crypto/thumbprint";
import { readAction } from "../intents/envelope";
import { DEFAULT_WEIGHTS } from "../intents/risk-score";
import { draft, emptyRealmLog, record } from "../realm-log";
import { isRefusal, orThrow } from "../refusal";
import { DEFAULT_SETTINGS } from "../settings/settings";
import { makeChange } from "../signing/sign-change";
import { RULES_VERSION } from "../versions/version";

export const NOW = Date.parse("2027-03-01T09:00:00Z");
export const ALLOW = '@id("all") permit (principal, action, resource);';

const crypto = nodePrimitives;
const policy = nodePolicyEngine();
export const tag = tagger(crypto, "test");
export const digestOf = (text) => crypto.digest(text);

const cap = (each, total) => [{ currency: "EUR", each, windows: [{ seconds: 86_400, total }] }];

export const permission = (operation, more) => ({
  operation,
  accounts: "any",
  payees: "any",
  countries: "any",
  limits: cap("10000.00 EUR", "50000.00 EUR"),
  unattended: cap("100.00 EUR", "1000.00 EUR"),
  ...more,
});

export const payeeTerms = (id, more) => ({
  id,
  details: digestOf(id),
  account: tag(id),
  country: "DE",
  groups: [],
  blocked: false,
  ...more,
});

/**
 * A realm's state and history with no database, gateway or clock. Changes are made with no signatures. The agent
 * `bot` pays, refunds and repairs from the account `main`: 100.00 EUR unattended, and 10,000.00 EUR in all.
 */
export function bareRealm(rules = RULES_VERSION) {
  const log = emptyRealmLog();
  const { state } = log;
  const context = { crypto, policy, history: new Map(), objects: undefined, time: NOW };
  const token = softwareSigner();
  Object.assign(state, {
    rules,
    size: 1,
    identity: { origin: "bare.example", genesis: "genesis" },
    settings: { ...DEFAULT_SETTINGS, browserKeys: true },
    tokenKeys: [{ key: token.publicKey, kid: thumbprint(crypto, token.publicKey) }],
  });
  for (const id of ["ada", "ben"])
    state.people.set(id, {
      id,
      roles: ["admin"],
      groups: [],
      keys: new Map([[id, { kind: "browser" }]]),
      trustedSince: 0,
    });
  state.connectors.set("sandbox", { type: "sandbox", id: "sandbox" });
  for (const operation of standardOperations("sandbox")) addOperation(state, operation);

  function change(made) {
    const index = (state.changedAt = state.size++);
    makeChange(state, made, {
      id: digestOf(String(index)),
      index,
      time: context.time,
      signers: ["ada", "ben"],
      crypto,
    });
    return digestOf(String(index));
  }

  const terms = (more, ofTerms) => ({
    label: "Bare",
    notBefore: NOW,
    expires: NOW + 30 * DAY_MS,
    depth: 0,
    permissions: ["send", "refund", "repair"].map((name) => permission(`payments.${name}`, more)),
    ...ofTerms,
  });
  const agent = { id: "bot", name: "Bot", owner: "ada", key: softwareSigner().publicKey, models: ["test@1"] };
  const publish = (text) =>
    change({ kind: "policy.publish", text: `${ALLOW}\n${text}`, weights: DEFAULT_WEIGHTS });
  change({ kind: "agent.enrol", ...agent });
  change({ kind: "account.set", id: "main", details: digestOf("main"), currency: "EUR" });
  change({ kind: "payees.set", payees: [payeeTerms("acme"), payeeTerms("globex")] });
  publish("");
  const grant = change({ kind: "grant.issue", agent: "bot", terms: terms() });

  let serial = 0;
  function proposalOf(
    operation,
    params,
    facts,
    usual = { amount: "10.00 EUR", reference: digestOf(String(serial + 1)) },
  ) {
    serial++;
    const action = {
      operation,
      params: { ...usual, ...params },
    };
    const { sealed } = orThrow(readAction({ crypto, tag }, state, action, "salt-of-sixteen-"));
    const iat = Math.floor(context.time / 1000);
    const source = {
      kind: "envelope",
      envelope: sealed.digest,
      kid: state.agents.get("bot").kid,
      iat,
      exp: iat + 60,
    };
    const id = digestOf(`intent ${serial}`).slice(0, 32);
    return {
      kind: "intent.propose",
      id,
      agent: "bot",
      grant,
      model: "test@1",
      source,
      action: sealed,
      facts: { ...facts, window: rules >= 2 ? windowFor(state, action) : undefined },
    };
  }
  const clear = { nameCheck: "match", screening: "clear" };

  return {
    state,
    context,
    token,
    agent,
    grant,
    change,
    publish,
    renew: (more, ofTerms) => change({ kind: "grant.renew", grant, terms: terms(more, ofTerms) }),
    setCalendar: (calendar) =>
      change({
        kind: "connector.set",
        connector: { type: "sandbox", id: "sandbox", calendar: calendarSchema.parse(calendar) },
      }),
    payment: ({ payee = "acme", ...params } = {}, checks) =>
      proposalOf(
        "payments.send",
        { from: "main", payee, ...params },
        { payee: { details: digestOf(payee), ...clear, ...checks } },
      ),

    /** A refund of a credit of 500.00 EUR from `payer`, or a repair of a payment of that much to acme. */
    onRecord(kind, { payer = kind === "repair" ? "acme" : "stranger", ...params } = {}, checks) {
      const id = `record-${serial}`;
      const known = { account: "main", amount: "500.00 EUR", money: rules >= 2 ? "play" : undefined };
      const original = kind === "repair" ? { fate: "failed", payee: payer } : { fate: "received" };
      context.history.set(`execution ${id}`, {
        ...known,
        ...original,
        creditor: tag(payer),
        owed: known.amount,
      });
      const payee = original.payee && { id: payer, account: tag(payer) };
      const facts = {
        record: { id, ...known, details: digestOf(id), creditor: tag(params.iban ?? payer), payee },
        payee: { details: digestOf(id), ...clear, country: rules >= 2 ? "DE" : undefined, ...checks },
      };
      return proposalOf(`payments.${kind}`, { original: id, ...params }, facts);
    },

    proposalOf,

    /** Decides and records a command. Gives its outcome, or the refusal. */
    run(command) {
      const drafted = draft(log, command, context);
      return isRefusal(drafted) ? drafted : record(log, drafted, context).entry.outcome;
    },
  };
}

/** `denied payee_blocked`, `held duplicate`, or the code of a refusal. */
export function gist(outcome) {
  if (isRefusal(outcome)) return outcome.code;
  const reasons = outcome.grounds ?? outcome.obligations ?? (outcome.ground ? [outcome.ground] : []);
  return [outcome.status, ...reasons.map(({ code }) => code)].join(" ");
}
