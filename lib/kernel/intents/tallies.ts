import { moneyMovedBy } from "../bank/play-money";
import { exposureOf } from "../catalogue/action";
import { paramOfType } from "../catalogue/operation";
import { meterReads } from "../grants/shares";
import type { History, HistoryValue } from "../history";
import { operationOf } from "../lookup";
import { counterpartyOf } from "../payees/counterparty";
import { payeeKey, payeeTallyAt, withAuthorized, withExecuted } from "../payees/payee-tally";
import { numberKey, type Citation } from "../references/citations";
import { cite } from "../references/cite";
import { lookedUpKey, recordKey, recordReads } from "../refunds/remaining";
import type { RealmState } from "../state";
import type { Proposal } from "./proposal";
import { isWaiting, type Status } from "./status";

/** Intents that share a business key: those open or executed, and those among them that have had a token. */
export type KeyTally = {
  live: number;
  committed: number;
  /** The intent that made the key live. */
  first?: string | undefined;
  /** The last that an approver turned down, until another has a token. */
  turnedDown?: string | undefined;
};

/** What has been authorized against one record. Version 2 also keeps the intents that did it, with spaces between. */
export type RecordTally = { usedMinor: string; intents?: string | undefined };

const NO_KEY: KeyTally = { live: 0, committed: 0 };
const NO_RECORD: RecordTally = { usedMinor: "0" };

interface TallyKeys {
  key: string | undefined;
  /** Its id. */
  payee: string | undefined;
  currency: string | undefined;
  record: string | undefined;
  minor: bigint;
}

const keysByAction = new WeakMap<Proposal["action"], TallyKeys>();

/** The history keys that a proposal touches. Its parameters must have been validated. */
export function tallyKeysOf(
  state: RealmState,
  { action, facts }: Pick<Proposal, "action" | "facts">,
): TallyKeys {
  let keys = keysByAction.get(action);
  if (!keys) {
    const operation = operationOf(state, action);
    const exposure = exposureOf(operation, action.params);
    const payee = action.params[paramOfType(operation, "payee") ?? ""];
    keys = {
      key: action.key && `key ${action.key}`,
      payee: payee as string | undefined,
      currency: exposure?.currency,
      record: action.record && lookedUpKey(action.record),
      minor: exposure?.minor ?? 0n,
    };
    keysByAction.set(action, keys);
  }
  if (!facts?.record) return keys;
  // A repair pays its original's invoice, so repairing it and sending it again are duplicates of each other.
  const { account, id, key } = facts.record;
  return { ...keys, key: key ? `key ${key.tag}` : keys.key, record: recordKey(account, id) };
}

/** Not remembered with the other keys, since a connector can leave the sandbox while an intent waits. */
function payeeKeyOf(state: RealmState, proposal: Proposal, beneficiary?: string): string | undefined {
  const { payee, currency } = tallyKeysOf(state, proposal);
  const id = beneficiary ?? payee;
  if (id === undefined) return undefined;
  return payeeKey(state.rules, moneyMovedBy(state, operationOf(state, proposal.action)), id, currency);
}

/** A repair of a payment that was refused pays the same bills. */
export const numbersOf = ({ action, facts }: Proposal) => facts?.record?.numbers ?? action.numbers;

const otherKeysOf = ({ action, facts }: Proposal) =>
  [...((!facts?.record?.key && action.otherKeys) || []), ...(facts?.sameAccount?.keys ?? [])].map(
    (tag) => `key ${tag}`,
  );

/** The numbers under which an earlier payment of the same thing would be. */
export const soughtNumbersOf = (proposal: Proposal) => [
  ...(numbersOf(proposal) ?? []),
  ...(proposal.facts?.sameAccount?.numbers ?? []),
];

export function tallyReads(state: RealmState, proposal: Proposal | undefined): string[] {
  if (!proposal) return [];
  const { key, record: used } = tallyKeysOf(state, proposal);
  const record = proposal.facts?.record;
  const records = record ? recordReads(record.account, [record.id, ...(record.lineage ?? [])]) : [used];
  const similar = [...otherKeysOf(proposal), ...soughtNumbersOf(proposal).map(numberKey)];
  const beneficiary = record && counterpartyOf(state, proposal, 0);
  return [
    key,
    payeeKeyOf(state, proposal, beneficiary?.id),
    ...records,
    ...similar,
    ...meterReads(state, proposal),
  ].filter((name) => name !== undefined);
}

/** How many executed intents hold a proposal's business key although they came to nothing. */
export const failedDuplicateCount = ({ facts }: Proposal) => facts?.record?.key?.failed ?? 0;

const read = <T extends HistoryValue>(history: History, key: string | undefined, none: T) =>
  (key && (history.get(key) as T | undefined)) || none;

/** Of the payee that the action names or, with `id`, of the one that it refunds or repairs. */
export const payeeTallyOf = (history: History, state: RealmState, proposal: Proposal, id?: string) =>
  payeeTallyAt(history, payeeKeyOf(state, proposal, id));

export const keyTalliesOf = (history: History, state: RealmState, proposal: Proposal) =>
  [tallyKeysOf(state, proposal).key, ...otherKeysOf(proposal)].map((key) => read(history, key, NO_KEY));

const isCommitted = (status: Status | undefined) =>
  status === "authorized" || status === "executing" || status === "unknown" || status === "executed";
const isLive = (status: Status | undefined) =>
  isCommitted(status) || (status !== undefined && isWaiting(status));

const isTurnedDown = (status: Status) => status === "rejected" || status === "changes_requested";

export function stageOf(status: Status): Citation["stage"] | undefined {
  if (isTurnedDown(status)) return "turnedDown";
  return isCommitted(status) ? "committed" : isLive(status) ? "waiting" : undefined;
}

/** The one reducer of history: what changes when an intent goes from one status to another. */
export function tallyMove(
  history: History,
  state: RealmState,
  proposal: Proposal,
  { from, to, time }: { from: Status | undefined; to: Status; time: number },
): void {
  const keys = tallyKeysOf(state, proposal);
  const live = Number(isLive(to)) - Number(isLive(from));
  const committed = Number(isCommitted(to)) - Number(isCommitted(from));

  if (keys.key && (live || committed)) {
    const key = read(history, keys.key, NO_KEY);
    const earlier = committed > 0 ? undefined : key.turnedDown;
    history.set(keys.key, {
      committed: key.committed + committed,
      first: key.live === 0 ? proposal.id : key.first,
      live: key.live + live,
      turnedDown: isTurnedDown(to) ? proposal.id : earlier,
    });
  }
  const numbers = numbersOf(proposal);
  if (numbers && (live || committed)) {
    const { id: intent, agent, action } = proposal;
    const exposure = exposureOf(operationOf(state, action), action.params)!;
    cite(history, { intent, agent, numbers, exposure }, stageOf(to));
  }
  if (keys.record && committed) {
    const record = read(history, keys.record, NO_RECORD);
    const others = record.intents?.split(" ").filter((id) => id !== proposal.id) ?? [];
    history.set(keys.record, {
      intents:
        (state.rules >= 2 && [...others, ...(committed > 0 ? [proposal.id] : [])].join(" ")) || undefined,
      usedMinor: String(BigInt(record.usedMinor) + BigInt(committed) * keys.minor),
    });
  }
  const key = payeeKeyOf(state, proposal);
  if (!key) return;
  const payee = payeeTallyAt(history, key);
  if (committed > 0) history.set(key, withAuthorized(payee, keys.minor, time));
  if (to === "executed") history.set(key, withExecuted(payee, keys.minor, state.rules));
  if (to === "rejected" && state.rules >= 2) history.set(key, { ...payee, rejectedAt: time });
}
