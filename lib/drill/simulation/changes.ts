import { taskChange } from "../../features/grants/tasks";
import { parseChange, versionReplaced, type Change } from "../../kernel/all-changes";
import { canonical } from "../../kernel/crypto/canonical";
import { DEFAULT_WEIGHTS, type Weights } from "../../kernel/intents/risk-score";
import { currentOperation, hasRole } from "../../kernel/lookup";
import { orThrow } from "../../kernel/refusal";
import type { PartKind } from "../../kernel/signing/parts";
import { releasedByLifting, type FreezeScope } from "../../kernel/stops/freezes";
import { DAY_MS, type Amendment, type Bounds, type Budget, type Rules } from "./model/acts";
import {
  accountTag,
  ANY_DIGEST,
  deed,
  eurosText,
  objectOf,
  signatureOf,
  type Deed,
  type Realm,
} from "./realm";
import { policyOf, termsOf } from "./terms";

/** One change to the realm, in the kernel's words and in the model's. */
export type Draft = [change: Change, amendment: Amendment];

export const adminsOf = ({ log }: Realm) =>
  [...log.state.people.values()].flatMap((person) => (hasRole(person, "admin") ? person.id : []));

/** Each person's signature of the change, as the realm stands now. */
export function sign(realm: Realm, people: string[], [change, amendment]: Draft): Deed[] {
  const [id, objects] = objectOf(realm, canonical(orThrow(parseChange(change))));
  const replaces = versionReplaced(realm.log.state, change);
  const what =
    amendment.is === "other" ? change.kind : JSON.stringify(amendment).replace(/(\w{6})\w{26,}/g, "$1");
  return people.map((person) => {
    const signature = signatureOf(realm, person, { kind: change.kind, subject: id, replaces });
    return deed(
      `${person} signs ${what}`,
      { kind: "change.sign", change: id, replaces, signature },
      ({ made }) => [{ is: "signed", person, id, amendment, isMade: made }],
      objects,
    );
  });
}

/** Several changes as one, as from a realm file. */
export function asOne({ stage, time }: Realm, drafts: Draft[]): Draft {
  const idOf = (change: Change) => stage.crypto.digest(canonical(orThrow(parseChange(change))));
  return [
    { kind: "config.apply", asOf: time, parts: drafts.map(([change]) => change as Change<PartKind>) },
    { is: "file", parts: drafts.map(([change, amendment]) => ({ id: idOf(change), amendment })) },
  ];
}

/** Logs the change unsigned. The model hears nothing of it, so it notices if the draft counts for anything. */
export function logUnsigned(realm: Realm, [change]: Draft): Deed {
  const [id, objects] = objectOf(realm, canonical(orThrow(parseChange(change))));
  const replaces = versionReplaced(realm.log.state, change);
  const author = { of: "operator", id: "command" } as const;
  const command = { kind: "change.draft", change: id, replaces, author, topic: "realm file" } as const;
  return deed(`the operator drafts ${change.kind}`, command, () => [], objects);
}

function scopeOf(scope: string): FreezeScope {
  return scope === "realm" ? { of: "realm" } : { of: scope.includes(".") ? "operation" : "agent", id: scope };
}

export const freeze = (scope: string): Draft => [
  { kind: "freeze.set", scope: scopeOf(scope) },
  { is: "freeze", scope },
];

export function lift({ log, time }: Realm, scope: string): Draft {
  const shown = releasedByLifting(log.state, scopeOf(scope), time);
  return [
    { kind: "freeze.lift", scope: scopeOf(scope), releases: shown },
    { is: "lift", scope, shown },
  ];
}

export const frozenScopes = ({ log }: Realm) =>
  [...log.state.freezes.keys()].map((key) => key.split(" ").at(-1)!);

/** Enrols the agent, or gives it this key. */
export function setAgent({ log, stage }: Realm, id: string, owner: string, keyName = id): Draft {
  const { publicKey: key, kid } = stage.signerNamed(keyName);
  const before = log.state.agents.get(id);
  const terms = { id, name: id, owner, key, models: [], tools: before?.tools };
  return [
    { kind: before ? "agent.update" : "agent.enrol", ...terms },
    { is: "agent", id, owner, key: kid },
  ];
}

export const suspendAgent = (id: string): Draft => [
  { kind: "agent.suspend", id },
  { is: "agent suspension", id },
];

export const reinstateAgent = (id: string): Draft => [
  { kind: "agent.reinstate", id },
  { is: "agent reinstatement", id },
];

export const observe = (id: string, isObserved: boolean): Draft => [
  { kind: isObserved ? "agent.observe" : "agent.enforce", id },
  { is: "observation", id, isObserved },
];

export const suspend = (id: string): Draft => [
  { kind: "person.suspend", id },
  { is: "suspension", id },
];

/** The directory's word that somebody has left a group or the company. */
export function leave(id: string, group?: string): Deed[] {
  const amendment: Amendment = group ? { is: "loss of a group", id, group } : { is: "suspension", id };
  return [
    deed(
      `the directory says that ${id} has left ${group ?? "the company"}`,
      { kind: "directory.revoke", tokenDigest: ANY_DIGEST, person: id, group },
      ({ made }) =>
        made ? [{ is: "signed", person: "the directory", id: "", amendment, isMade: true }] : [],
    ),
  ];
}

export const reinstate = (id: string): Draft => [
  { kind: "person.reinstate", id },
  { is: "reinstatement", id },
];

export const issue = (realm: Realm, agent: string, bounds: Bounds): Draft => [
  { kind: "grant.issue", agent, terms: termsOf(bounds, `Grant ${realm.serial++}`, 2) },
  { is: "grant", agent, bounds },
];

/** A task grant through tomorrow, as the console's form drafts it. */
export function issueTask(realm: Realm, agent: string, payee: string, total: number): Draft {
  const ahead = realm.model.hoursAhead * 3_600_000;
  const tomorrow = (Math.floor((realm.time + ahead) / DAY_MS) + 1) * DAY_MS;
  const lastDay = new Date(tomorrow).toISOString().slice(0, 10);
  const task = {
    agent,
    purpose: `Task ${realm.serial++}`,
    total: eurosText(total),
    payees: [payee],
    lastDay,
  };
  const bounds = {
    each: total,
    daily: total,
    unattendedEach: total,
    unattendedDaily: total,
    unattendedDailyPerPayee: total,
    countries: ["DE", "NL", "US"],
    expires: tomorrow + DAY_MS - ahead,
    task: { payee, total },
  };
  return [orThrow(taskChange(realm.log.state, task, realm.time)), { is: "grant", agent, bounds }];
}

export const renew = (grant: string, bounds: Bounds): Draft => [
  { kind: "grant.renew", grant, terms: termsOf(bounds, "Renewed", 2) },
  { is: "renewal", grant, bounds },
];

export const revoke = (grant: string): Draft => [
  { kind: "grant.revoke", grant },
  { is: "revocation", grant },
];

export function setPayee({ stage }: Realm, id: string, account: string, isBlocked = false): Draft {
  const details = stage.crypto.digest(`${id} ${account}`);
  const terms = { id, details, account: accountTag(account), country: account.slice(0, 2), groups: [] };
  return [
    { kind: "payees.set", payees: [{ ...terms, verification: "call_back", blocked: isBlocked }] },
    { is: "payee", id, account, isBlocked },
  ];
}

/** A vote signs the risk factors that were shown. With none, more votes survive the rearranging of a log. */
const NO_RISK = Object.fromEntries(Object.keys(DEFAULT_WEIGHTS).map((factor) => [factor, 0])) as Weights;

export const publish = (rules: Rules): Draft => [
  { kind: "policy.publish", text: policyOf(rules), weights: NO_RISK },
  { is: "rules", rules },
];

/** A new version of an operation, which may have a second amount or be performed by the sandbox. */
export function redefine({ log }: Realm, name: string, { hasFee = false, isSandbox = false } = {}): Draft {
  const { definition } = currentOperation(log.state, name)!;
  const { fee: _fee, ...params } = definition.params;
  if (hasFee) params.fee = { type: "money", label: "Fee", optional: true };
  const connector = isSandbox ? "sandbox" : "bank";
  return [
    { kind: "operation.define", operation: { ...definition, connector, params, order: Object.keys(params) } },
    { is: "redefinition", operation: name, isSandbox },
  ];
}

export function setBudget(budget: Budget | undefined): Draft {
  const daily = (dollars: number) => ({ seconds: 86_400, total: `${dollars}.00 USD` });
  const terms = budget && {
    agents: budget.agents,
    limits: [{ ...daily(budget.payeeDaily), per: "payee" }],
    unattended: [daily(budget.unattendedDaily)],
  };
  return [
    terms ? { kind: "budget.set", id: "shared", ...terms } : { kind: "budget.remove", id: "shared" },
    { is: "budget", budget },
  ];
}

export const setRate = (euroCentsPerDollar: number): Draft => [
  { kind: "rates.set", base: "EUR", rates: { USD: (euroCentsPerDollar / 100).toFixed(2) } },
  { is: "rate", euroCentsPerDollar },
];

export const waive = (isSigned: boolean): Draft => [
  isSigned ? { kind: "checks.set", screenedElsewhere: true } : { kind: "checks.set" },
  { is: "waiver", isSigned },
];

export const limitSigning = (id: string, euros: number): Draft => [
  { kind: "group.set", id, name: id, signingLimits: euros < Infinity ? [eurosText(euros)] : "any" },
  { is: "signing limit", group: id, euros },
];

export const escalateTo = (group: string | undefined): Draft => [
  { kind: "escalation.set", group },
  { is: "escalation group", group },
];

export const cover = ({ time }: Realm, absent: string, deputy: string, until: number): Draft => [
  { kind: "cover.set", absent, deputy, from: time, until },
  { is: "cover", absent, deputy, until },
];

export const endCover = (absent: string): Draft => [
  { kind: "cover.end", absent },
  { is: "end of cover", absent },
];
