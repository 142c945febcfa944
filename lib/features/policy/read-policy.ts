import { readEntry } from "../../adapters/store/entries";
import { checkRole, readAs, type PersonCaller } from "../../engine/caller";
import type { Gateway } from "../../engine/gateway";
import { changesMadeBy } from "../../formats/entries/changes";
import { partsOf } from "../../kernel/all-changes";
import { isEntry, type Entry } from "../../kernel/all-commands";
import type { Charter } from "../../kernel/founding/charter";
import { readCharter } from "../../kernel/founding/found-realm";
import { DEFAULT_WEIGHTS, type Weights } from "../../kernel/intents/risk-score";
import type { PolicyCase } from "../../kernel/policy/cases";
import { isRefusal, refuse, type Refusal } from "../../kernel/refusal";
import { lapseOfChange, pendingChanges } from "../../kernel/signing/pending";
import { vocabularyOf } from "./vocabulary";

export const READERS = ["admin", "auditor"] as const;
const RECENT_VERSIONS = 20;

/** Everything that is published together. */
export interface PolicyContent {
  text: string;
  weights: Weights;
  cases: PolicyCase[];
}

export function readPolicy(gateway: Gateway, caller: PersonCaller) {
  return readAs(gateway, caller, READERS, (state, person, time) => {
    const { version, text, weights, cases = [] } = state.policy;
    const pending = [...pendingChanges(state).values()].filter(
      (each) =>
        partsOf(each.change).some(({ kind }) => kind === "policy.publish") &&
        !lapseOfChange(state, each, time),
    );
    return {
      version,
      content: { text, weights, cases } satisfies PolicyContent,
      vocabulary: vocabularyOf(state),
      attributesVersion: state.versions.get("attributes") ?? 0,
      shadow: state.oversight.shadow,
      pending: pending.map(({ id }) => id),
      isAdmin: person.roles.includes("admin"),
    };
  });
}

interface PolicyVersion {
  /** The index of the entry that published it. */
  entry: number;
  /** Counted from 1. */
  number: number;
  time: number;
  signers: string[];
}

/** Newest first. */
export async function listPolicyVersions(
  gateway: Gateway,
  caller: PersonCaller,
): Promise<PolicyVersion[] | Refusal> {
  const denied = await checkRole(gateway, caller, READERS);
  if (denied) return denied;
  const rows = await gateway.store.db.policyVersion.findMany({
    where: { realm: gateway.id },
    orderBy: { entry: "desc" },
  });
  return rows.map(({ entry, time, signers }, position) => ({
    entry: Number(entry),
    number: rows.length - position,
    time: Number(time),
    signers: signers.split(","),
  }));
}

export async function readPolicyVersion(
  gateway: Gateway,
  caller: PersonCaller,
  index: number,
): Promise<PolicyContent | Refusal> {
  const found = (await checkRole(gateway, caller, READERS)) ?? (await policyPublishedAt(gateway, index));
  return found ?? refuse("absent", "not_found", "There is no such version of the policy");
}

/** The policy that this entry published, if it published one. */
export async function policyPublishedAt(gateway: Gateway, index: number): Promise<PolicyContent | undefined> {
  const stored = Number.isSafeInteger(index)
    ? await readEntry(gateway.store.db, gateway.id, index)
    : undefined;
  if (!stored) return undefined;
  const entry = JSON.parse(stored.leaf) as Entry;
  if (isEntry(entry, "realm.found")) {
    const { policy } = readCharter(stored.objects, entry.command.charter) as Charter;
    return { text: policy, weights: DEFAULT_WEIGHTS, cases: [] };
  }
  const [published] = changesMadeBy("policy.publish", entry, stored.objects);
  return published && { text: published.text, weights: published.weights, cases: published.cases ?? [] };
}

/** The latest versions that came after one, newest first. */
export async function publishedSince(gateway: Gateway, caller: PersonCaller, since: number) {
  const versions = await listPolicyVersions(gateway, caller);
  if (isRefusal(versions)) return versions;
  const published = [];
  for (const { entry } of versions.filter((one) => one.entry > since).slice(0, RECENT_VERSIONS)) {
    const content = await readPolicyVersion(gateway, caller, entry);
    if (isRefusal(content)) return content;
    published.push({ version: entry, content });
  }
  return published;
}
