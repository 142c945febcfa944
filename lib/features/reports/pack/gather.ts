import { setImmediate } from "node:timers/promises";
import { readEntries, type Head } from "../../../adapters/store/entries";
import { sampler } from "../../../formats/entries/sample";
import { changeDefinition, readChange, type Change } from "../../../kernel/all-changes";
import { isEntry, type Entry } from "../../../kernel/all-commands";
import { exposureOf } from "../../../kernel/catalogue/action";
import { isFinal } from "../../../kernel/intents/status";
import { operationOf } from "../../../kernel/lookup";
import type { Money } from "../../../kernel/money/money";
import { append, emptyRealmLog } from "../../../kernel/realm-log";
import { rootOf } from "../../../kernel/tlog/frontier";
import type { StoredLog } from "../../evidence/tiles";
import { isOfAgent } from "../approvals-of";
import { tenureRegister, type Tenure } from "./tenures";

/** What a pack covers, and what draws its sample. */
export interface Scope {
  from: number;
  to: number;
  agent: string | undefined;
  seed: string;
  sample: number;
}

interface Total {
  status: string;
  currency: string | undefined;
  count: number;
  minor: bigint;
}

interface AuthorityChange {
  index: number;
  time: number;
  type: string;
  subject: string;
  signers: string[];
}

export interface Gathered {
  realm: string;
  /** The tree before the period's first entry, and after its last. */
  bounds: { size: number; root: string }[];
  totals: Total[];
  /** The ids of the sampled intents. */
  sample: string[];
  changes: AuthorityChange[];
  tenures: Tenure[];
}

function authorityChange(
  entry: Entry,
  objects: Record<string, string> | undefined,
): Pick<AuthorityChange, "subject" | "signers"> | undefined {
  if (isEntry(entry, "realm.found"))
    return { subject: entry.outcome.origin, signers: entry.command.signatures.map(({ person }) => person) };
  if (isEntry(entry, "grant.delegate"))
    return { subject: `agent ${entry.outcome.agent}`, signers: ["the parent grant's agent"] };
  if (isEntry(entry, "directory.revoke"))
    return { subject: `person ${entry.command.person}`, signers: ["the directory"] };
  if (!isEntry(entry, "change.sign") || !entry.outcome.made) return undefined;
  const change = readChange(objects?.[entry.command.change]) as Change;
  const targets =
    change.kind === "grant.issue"
      ? [`grant ${entry.command.change.slice(0, 12)} to ${change.agent}`]
      : changeDefinition(change).targets(change);
  const more = targets.length > 5 ? ` and ${targets.length - 5} more` : "";
  return { subject: targets.slice(0, 5).join(", ") + more, signers: entry.outcome.signers };
}

/** Folds the log itself, never a projection, so that every figure follows from the checkpoint. */
export async function gatherPack(
  { store, id, crypto }: StoredLog,
  head: Head,
  { from, to, agent, seed, sample }: Scope,
): Promise<Gathered> {
  const realmLog = emptyRealmLog();
  const { state } = realmLog;
  const register = tenureRegister();
  const bounds: Gathered["bounds"] = [];
  const changes: AuthorityChange[] = [];
  const totals = new Map<string, Total>();
  const open = new Map<string, Money | undefined>();
  const draw = sampler(crypto, seed, sample);

  const mark = () =>
    bounds.push({ size: state.size, root: crypto.toBase64(rootOf(crypto, realmLog.frontier), "base64") });

  function count(intent: string, status: string) {
    const { currency, minor = 0n } = open.get(intent) ?? {};
    const total = totals.get(`${status} ${currency}`) ?? { status, currency, count: 0, minor: 0n };
    totals.set(`${status} ${currency}`, { ...total, count: total.count + 1, minor: total.minor + minor });
    open.delete(intent);
  }

  function follow(entry: Entry) {
    if (bounds.length === 1 && isEntry(entry, "intent.propose") && isOfAgent(entry.command.agent, agent)) {
      const { id: intent, action } = entry.command;
      open.set(intent, exposureOf(operationOf(state, action), action.params));
      draw.offer(intent);
    }
    const { status = "" } = entry.outcome as { status?: string };
    if (entry.intent && open.has(entry.intent) && !state.intents.has(entry.intent) && isFinal(status))
      count(entry.intent, status);
  }

  for await (const page of readEntries(store.db, id, 0, head.size)) {
    for (const { leaf, objects } of page) {
      const entry = JSON.parse(leaf) as Entry;
      while (bounds.length < 2 && entry.time >= [from, to][bounds.length]!) mark();
      append(realmLog, entry, leaf, { crypto, objects });
      follow(entry);
      register.noteUse(state, entry);
      const change = authorityChange(entry, objects);
      if (!change) continue;
      if (bounds.length === 1)
        changes.push({ index: entry.index, time: entry.time, type: entry.type, ...change });
      if (isEntry(entry, "grant.delegate")) register.afterGrant(state, entry.outcome.grant);
      else if (isEntry(entry, "change.sign") && entry.outcome.kind === "grant.issue")
        register.afterGrant(state, entry.command.change);
      else if (/^(realm|person|grant|log|config)\./.test(entry.type)) register.afterChange(state);
      // One change can take as long as a page of payments.
      await setImmediate();
    }
  }
  while (bounds.length < 2) mark();
  if (crypto.toBase64(rootOf(crypto, realmLog.frontier), "base64") !== head.checkpoint.split("\n")[2]) {
    throw new Error("The stored log does not match its signed checkpoint. It has been edited or damaged");
  }
  for (const intent of open.keys()) count(intent, state.intents.get(intent)!.status);
  return {
    realm: state.identity!.name,
    bounds,
    totals: [...totals.keys()].sort().map((key) => totals.get(key)!),
    sample: draw.drawn(),
    changes,
    tenures: register.during(from, to).filter(({ holder, terms }) => !terms || isOfAgent(holder, agent)),
  };
}
