"use client";

import { Checkbox, SelectField, TextField } from "@/components/ui/field";
import { draftHoldOrErasure } from "../actions";
import { ProposeButton } from "../propose-button";

const KINDS = [
  { value: "payee", label: "A payee, with the payments to it" },
  { value: "person", label: "A person, with the notes on their votes" },
  { value: "intent", label: "A plan, a batch, or an intent that has no payee" },
];

const WORDING = {
  "hold.place": {
    label: "Place a hold",
    title: "Place a legal hold",
    description: "It takes effect at once. Lifting it takes two admins.",
    confirm: "Sign and hold",
  },
  "attachments.erase": {
    label: "Erase data",
    title: "Erase somebody’s data",
    description:
      "Names, account numbers and free text go for good. Ids, amounts and decisions stay, and the log still verifies. Block the payee or suspend the person first.",
  },
};

export function SubjectButton({ kind }: { kind: keyof typeof WORDING }) {
  return (
    <ProposeButton
      {...WORDING[kind]}
      draft={(typed) =>
        draftHoldOrErasure({
          kind,
          subject: { of: typed("subject.of"), id: typed("subject.id") },
          shared: typed("shared") !== "",
        })
      }
    >
      <SelectField name="subject.of" label="Whose data" options={KINDS} />
      <TextField
        name="subject.id"
        label="Name or id"
        hint="The start of a plan’s, batch’s or intent’s id will do."
        required
      />
      {kind === "attachments.erase" && (
        <Checkbox
          name="shared"
          defaultChecked
          label="Also erase other records that name them"
          hint="Their statement lines, and the plans, batches, notes and uploads that hold their name. Other people’s statement lines stay. Finding them reads the whole log."
        />
      )}
    </ProposeButton>
  );
}
