import { readEntry } from "../../adapters/store/entries";
import { checkRole, readAs, type PersonCaller } from "../../engine/caller";
import type { Gateway } from "../../engine/gateway";
import { changesMadeBy } from "../../formats/entries/changes";
import { partsOf } from "../../kernel/all-changes";
import { isEntry, type Entry } from "../../kernel/all-commands";
import type { Operation } from "../../kernel/catalogue/operation";
import type { Charter } from "../../kernel/founding/charter";
import { readCharter } from "../../kernel/founding/found-realm";
import { DEFAULT_WEIGHTS, type Weights } from "../../kernel/intents/risk-score";
import { currentOperations } from "../../kernel/lookup";
import type { PolicyCase } from "../../kernel/policy/cases";
import { isRefusal, refuse, type Refusal } from "../../kernel/refusal";
import { lapseOfChange, pendingChanges } from "../../kernel/signing/pending";
import type { RealmState } from "../../kernel/state";

export const READERS = ["admin", "auditor"] as const;
const SUGGESTED_PAYEES = 200;

/** Everything that is published together. */
export interface PolicyContent {
  text: string;
  weights: Weights;
  cases: PolicyCase[];
}

/** The names that rules and cases can use. */
export interface Vocabulary {
  operations: Operation[];
  agents: string[];
  accounts: string[];
  /** The first of them, as suggestions. */
  payees: string[];
  groups: string[];
  panels: string[];
  currencies: string[];
}

function vocabularyOf(state: RealmState): Vocabulary {
  const granted = [...state.accounts.values()].map(({ currency }) => currency);
  return {
    operations: currentOperations(state),
    agents: [...state.agents.values()].filter(({ id, root }) => id === root).map(({ id }) => id),
    accounts: [...state.accounts.keys()],
    payees: [...state.payees.keys()].slice(0, SUGGESTED_PAYEES),
    groups: [...state.groups.keys()],
    panels: [...state.oversight.panels.keys()],
    currencies: [...new Set(granted)],
  };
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
  const absent = refuse("absent", "not_found", "There is no such version of the policy");
  const stored =
    (await checkRole(gateway, caller, READERS)) ??
    (Number.isSafeInteger(index) ? await readEntry(gateway.store.db, gateway.id, index) : undefined) ??
    absent;
  if (isRefusal(stored)) return stored;
  const entry = JSON.parse(stored.leaf) as Entry;
  if (isEntry(entry, "realm.found")) {
    return {
      text: (readCharter(stored.objects, entry.command.charter) as Charter).policy,
      weights: DEFAULT_WEIGHTS,
      cases: [],
    };
  }
  const [published] = changesMadeBy("policy.publish", entry, stored.objects);
  if (!published) return absent;
  const { text, weights, cases = [] } = published;
  return { text, weights, cases };
}
