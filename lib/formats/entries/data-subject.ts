import { changeDefinition } from "../../kernel/all-changes";
import { isEntry, type Entry } from "../../kernel/all-commands";
import type { Contents } from "../../kernel/crypto/attachment";
import { attachmentsOf } from "../../kernel/decide";
import { subjectKey, type DataSubject, type Erasure } from "../../kernel/evidence/state";
import type { Charter } from "../../kernel/founding/charter";
import { readCharter } from "../../kernel/founding/found-realm";
import { intentSubject } from "../../kernel/intents/subject";
import type { RealmState } from "../../kernel/state";
import { changeIn } from "./changes";
import { planOfEntry } from "./plan-journal";

/** The payee of each intent so far. Later entries name only the intent. */
export interface IntentPayees {
  get(intent: string): string | undefined;
  set(intent: string, payee: string): void;
}

export function notePayee(payees: IntentPayees, state: RealmState, entry: Entry): void {
  if (!isEntry(entry, "intent.propose")) return;
  const { of, id } = intentSubject(state, entry.command);
  if (of === "payee") payees.set(entry.command.id, id);
}

/** Whose each of an entry's attachments is, by digest. One that is nobody's can be erased only as shared. */
export function subjectsOf(
  entry: Entry,
  objects: Contents | undefined,
  payees: IntentPayees,
): Map<string, DataSubject> {
  if (isEntry(entry, "realm.found")) {
    const { founders } = readCharter(objects, entry.command.charter) as Charter;
    return new Map(founders.map(({ id, profile }) => [profile, { of: "person", id }]));
  }
  const change = changeIn(entry, objects);
  if (change) {
    const profiles = changeDefinition(change).profiles?.(change) ?? [];
    return new Map(
      profiles.flatMap(({ kind, id, digest }) => (kind === "account" ? [] : [[digest, { of: kind, id }]])),
    );
  }
  const all = (subject: DataSubject) =>
    new Map(attachmentsOf(entry.command, objects).map((digest) => [digest, subject]));
  if (
    isEntry(entry, "intent.vote") ||
    isEntry(entry, "plan.vote") ||
    isEntry(entry, "batch.vote") ||
    isEntry(entry, "stop")
  )
    return all({ of: "person", id: entry.command.signature.person });
  if (isEntry(entry, "intent.comment") || isEntry(entry, "flag.review") || isEntry(entry, "effect.handle"))
    return all({ of: "person", id: entry.command.by });
  if (isEntry(entry, "ledger.list")) return all({ of: "payee", id: entry.command.payee });
  if (isEntry(entry, "batch.submit")) return all({ of: "intent", id: entry.command.id });
  if (entry.intent === undefined) {
    // What a plan reads can name many payees, so it is erased by the plan's own id, as an intent's would be.
    const plan = planOfEntry(entry);
    return plan === undefined ? new Map() : all({ of: "intent", id: plan });
  }
  const payee = payees.get(entry.intent);
  return all(payee === undefined ? { of: "intent", id: entry.intent } : { of: "payee", id: payee });
}

/** Profiles and bills go only with their own subject. The tag key and an import's summary never go. */
export const isShareable = ({ command: { kind } }: Entry) =>
  !["realm.found", "change.draft", "change.sign", "bank.file", "ledger.list"].includes(kind);

/** Where an attachment stands. `owner` is a `subjectKey`. */
export interface Whereabouts {
  index: number;
  owner: string | undefined;
  shareable: boolean;
}

export function whereaboutsIn(
  entry: Entry,
  objects: Contents | undefined,
  payees: IntentPayees,
): (digest: string) => Whereabouts {
  const subjects = subjectsOf(entry, objects, payees);
  return (digest) => {
    const subject = subjects.get(digest);
    return { index: entry.index, owner: subject && subjectKey(subject), shareable: isShareable(entry) };
  };
}

/** The gateway erases by this rule, and the verifier excuses by it. */
export function isErasedBy(
  { subject, before, shared, spared }: Erasure,
  { index, owner, shareable }: Whereabouts,
): boolean {
  return (
    index < before &&
    (owner === subjectKey(subject) || (shareable && shared?.has(index) === true && !spared.has(owner ?? "")))
  );
}
