import { z } from "zod";
import { digestSchema } from "../catalogue/names";
import { defineChange } from "../change";
import type { Proposal } from "../intents/proposal";
import { intentSubject } from "../intents/subject";
import { refuse, type Refusal } from "../refusal";
import type { RealmState } from "../state";
import { checkKnown, targets } from "./legal-holds";
import { dataSubjectSchema, MAX_SHARED, subjectKey, type DataSubject } from "./state";

const conflict = (code: string, message: string) => refuse("conflict", code, message, "subject.id");

/** The id of the batch, plan or intent whose request bears the agent's signature. */
const signedAs = ({ id, source }: Proposal) =>
  source.kind === "envelope" ? id : source.kind === "batch" ? source.batch : source.plan;

/** Whatever could still need the data. */
function checkUnused(state: RealmState, subject: DataSubject): Refusal | undefined {
  const { of, id } = subject;
  if (of === "person" && !state.people.get(id)!.suspended)
    return conflict("still_active", "Suspend this person first");
  if (of === "payee" && !state.payees.get(id)!.blocked)
    return conflict("still_active", "Block this payee first");
  if (of === "intent" && state.plans.has(id)) return conflict("plan_open", "The plan has not ended yet");
  const open = [...state.intents.values()].find(
    ({ proposal }) =>
      subjectKey(intentSubject(state, proposal)) === subjectKey(subject) ||
      (of === "intent" && signedAs(proposal) === id),
  );
  return open && conflict("intent_open", `Intent ${open.proposal.id} is not finished yet`);
}

function checkFinished({ intents, plans }: RealmState, shared: Set<number>): Refusal | undefined {
  const needed = [
    ...[...intents.values()].flatMap(({ index, proposal: { source } }) =>
      source.kind === "batch" ? [index, index - source.line] : index,
    ),
    ...[...plans.values()].flatMap(({ index, journal }) => [index, ...journal]),
  ];
  const open = needed.find((index) => shared.has(index));
  return open === undefined
    ? undefined
    : refuse(
        "conflict",
        "intent_open",
        `Entry ${open} belongs to an intent or a plan that has not ended`,
        "shared",
      );
}

/** What an erasure takes was chosen under the holds of that time. */
function checkNoNewHold({ rules, evidence, versions }: RealmState, before: number): Refusal | undefined {
  const isNew = (hold: { subject: DataSubject }) => versions.get(targets(hold)[0]!)! >= before;
  const hold = rules >= 2 ? [...evidence.legalHolds.values()].find(isNew) : undefined;
  return (
    hold &&
    conflict(
      "legal_hold",
      `The legal hold on ${subjectKey(hold.subject)} is newer than this erasure. Draft it again in a moment`,
    )
  );
}

/** Orders a subject's attachments destroyed. Entries stay, so the tree and every decision still verify. */
export const eraseAttachments = defineChange({
  schema: z.strictObject({
    kind: z.literal("attachments.erase"),
    subject: dataSubjectSchema,
    before: z.int().min(1),
    shared: z.array(z.int().min(1)).max(MAX_SHARED).optional(),
    /** Since version 2. An erasure that has it covers every entry up to its own. */
    pieces: z.array(digestSchema).max(MAX_SHARED).optional(),
  }),
  type: "attachments.erased",
  targets,
  check(state, { subject, before, shared, pieces }) {
    if (pieces && state.rules < 2)
      return refuse("invalid", "invalid_change", "This needs later rules", "pieces");
    const { legalHolds, witnessing, witnessedSize } = state.evidence;
    if (legalHolds.has(subjectKey(subject))) return conflict("legal_hold", "This data is under legal hold");
    // The change that blocked a payee carries its details too.
    const lastChange = state.versions.get(subjectKey(subject)) ?? 0;
    if (before <= lastChange || before > (witnessing.quorum > 0 ? witnessedSize : state.size)) {
      return conflict(
        "not_witnessed",
        "Only entries that have been witnessed can lose their attachments. Try again in a moment",
      );
    }
    return (
      checkKnown(state, subject) ??
      checkNoNewHold(state, before) ??
      checkUnused(state, subject) ??
      checkFinished(state, new Set(shared))
    );
  },
  apply({ evidence, rules }, { subject, before, shared, pieces }, { index, time }) {
    evidence.erasures.push({
      subject,
      before: pieces ? index : before,
      shared: shared && new Set(shared),
      pieces: pieces && new Set(pieces),
      rules,
      spared: new Map([...evidence.legalHolds].map(([key, hold]) => [key, hold.subject])),
      index,
      time,
    });
  },
});
