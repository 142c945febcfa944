import { z } from "zod";
import { defineChange, missing } from "../change";
import type { Refusal } from "../refusal";
import type { RealmState } from "../state";
import { dataSubjectSchema, subjectKey, type DataSubject } from "./state";

export const targets = ({ subject }: { subject: DataSubject }) => [`data of ${subjectKey(subject)}`];

export function checkKnown(state: RealmState, { of, id }: DataSubject): Refusal | undefined {
  const known =
    of === "intent" ? /^[0-9a-f]{32}$/.test(id) : (of === "person" ? state.people : state.payees).has(id);
  return known ? undefined : missing(`${of} ${id}`, "subject.id");
}

export const placeLegalHold = defineChange({
  schema: z.strictObject({ kind: z.literal("hold.place"), subject: dataSubjectSchema }),
  type: "hold.placed",
  alone: true,
  targets,
  check: (state, { subject }) => checkKnown(state, subject),
  apply: (state, { subject }, { signers, time }) =>
    void state.evidence.legalHolds.set(subjectKey(subject), { subject, by: signers[0]!, time }),
});

export const liftLegalHold = defineChange({
  schema: z.strictObject({ kind: z.literal("hold.lift"), subject: dataSubjectSchema }),
  type: "hold.lifted",
  targets,
  check: (state, { subject }) =>
    state.evidence.legalHolds.has(subjectKey(subject)) ? undefined : missing("such legal hold", "subject.id"),
  apply: (state, { subject }) => void state.evidence.legalHolds.delete(subjectKey(subject)),
});
