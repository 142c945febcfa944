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

/** An intent's payee, and the id of the batch or plan that it came from. */
export interface Belonging {
  payee?: string | undefined;
  within?: string | undefined;
}

/** By intent, as far as the log has been read. Later entries name only the intent. */
export interface Belongings {
  get(intent: string): Belonging | undefined;
  set(intent: string, belonging: Belonging): void;
}

export function noteBelonging(belongings: Belongings, state: RealmState, entry: Entry): void {
  if (!isEntry(entry, "intent.propose")) return;
  const { id, source } = entry.command;
  const subject = intentSubject(state, entry.command);
  const payee = subject.of === "payee" ? subject.id : undefined;
  const within = source.kind === "batch" ? source.batch : planOfEntry(entry);
  if (payee ?? within) belongings.set(id, { payee, within });
}

/** Whose each of an entry's attachments is, by digest. One that is nobody's can be erased only as shared. */
function subjectsOf(
  entry: Entry,
  objects: Contents | undefined,
  belongings: Belongings,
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
  if (
    isEntry(entry, "intent.comment") ||
    isEntry(entry, "intent.recall") ||
    isEntry(entry, "flag.review") ||
    isEntry(entry, "effect.handle")
  )
    return all({ of: "person", id: entry.command.by });
  if (isEntry(entry, "ledger.list")) return all({ of: "payee", id: entry.command.payee });
  if (isEntry(entry, "batch.submit")) return all({ of: "intent", id: entry.command.id });
  if (entry.intent === undefined) {
    // What a plan reads can name many payees, so it is erased by the plan's own id, as an intent's would be.
    const plan = planOfEntry(entry);
    return plan === undefined ? new Map() : all({ of: "intent", id: plan });
  }
  const payee = belongings.get(entry.intent)?.payee;
  return all(payee === undefined ? { of: "intent", id: entry.intent } : { of: "payee", id: payee });
}

/** Profiles and bills go only with their own subject. The tag key and an import's summary never go. */
const isShareable = ({ command: { kind } }: Entry) =>
  !["realm.found", "change.draft", "change.sign", "bank.file", "ledger.list"].includes(kind);

/** The statement lines whose texts an entry holds in an attachment each. */
export function linesApartIn(entry: Entry): { digest: string; amount: string; intent: string | undefined }[] {
  if (isEntry(entry, "bank.status")) {
    const { statuses, texts = [] } = entry.command;
    return statuses.flatMap(({ intent }, position) => {
      const [digest, amount = ""] = [texts[position], entry.outcome.verdicts[position]!.authorized];
      return digest ? { digest, amount, intent } : [];
    });
  }
  if (!isEntry(entry, "bank.book") && !isEntry(entry, "bank.split")) return [];
  const { lines, texts } = entry.command;
  if (typeof texts === "string") return [];
  return lines.map(({ amount, intent }, position) => ({ digest: texts[position]!, amount, intent }));
}

/** The id of the intent, batch or plan that an attachment is about. */
function topicOf(entry: Entry, digest: string): string | undefined {
  if (isEntry(entry, "batch.vote")) return entry.command.batch;
  return (
    entry.intent ?? planOfEntry(entry) ?? linesApartIn(entry).find((line) => line.digest === digest)?.intent
  );
}

/** Where an attachment stands. Subjects are given by `subjectKey`. */
export interface Whereabouts {
  index: number;
  digest: string;
  owner: string | undefined;
  /** All whose legal hold keeps it: its owner, its intent, and that intent's payee and batch or plan. */
  concerns: string[];
  shareable: boolean;
}

export function whereaboutsIn(
  entry: Entry,
  objects: Contents | undefined,
  belongings: Belongings,
): (digest: string) => Whereabouts {
  const subjects = subjectsOf(entry, objects, belongings);
  return (digest) => {
    const subject = subjects.get(digest);
    const owner = subject && subjectKey(subject);
    const topic = topicOf(entry, digest);
    const { payee, within } = belongings.get(topic ?? "") ?? {};
    const concerns = [
      owner,
      topic && `intent ${topic}`,
      payee && `payee ${payee}`,
      within && `intent ${within}`,
    ];
    return {
      index: entry.index,
      digest,
      owner,
      concerns: concerns.filter((key) => key !== undefined),
      shareable: isShareable(entry),
    };
  };
}

export function isSpared({ spared, rules }: Erasure, { owner, concerns }: Whereabouts): boolean {
  return rules < 2 ? spared.has(owner ?? "") : concerns.some((key) => spared.has(key));
}

/** The gateway erases by this rule, and the verifier excuses by it. */
export function isErasedBy(erasure: Erasure, place: Whereabouts): boolean {
  const { subject, before, shared, pieces } = erasure;
  const { index, digest, owner, shareable } = place;
  const isListed = shareable && shared?.has(index) === true && (pieces?.has(digest) ?? true);
  return index < before && (owner === subjectKey(subject) || isListed) && !isSpared(erasure, place);
}
