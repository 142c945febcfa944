"use client";

import { draftPlainChange } from "@/components/signing/actions";
import { useChange } from "@/components/signing/use-change";
import { DialogActions, DialogButton } from "@/components/ui/dialog";
import { SelectField, TextField } from "@/components/ui/field";
import { Form, SubmitButton } from "@/components/ui/form";

const STATUSES = [
  { value: "executed", label: "Performed" },
  { value: "failed", label: "Not performed, and never will be" },
];

export function Resolve({ intents }: { intents: string[] }) {
  const change = useChange();
  const submit = async (data: FormData) =>
    change(
      await draftPlainChange({
        kind: "outcomes.resolve",
        intents,
        status: data.get("status"),
        evidence: data.get("evidence"),
      }),
    );
  return (
    <DialogButton
      size="sm"
      label="Resolve"
      hidden={intents.length === 0}
      title={`Say what became of ${intents.length === 1 ? "the ticked intent" : `the ${intents.length} ticked intents`}`}
    >
      <Form submit={submit}>
        <SelectField
          name="status"
          label="Outcome"
          options={STATUSES}
          hint="A failure gives the agent’s limits back and lets a payment be sent again. “Not found” at the bank is not enough."
          required
        >
          <option value="">Choose</option>
        </SelectField>
        <TextField
          name="evidence"
          label="How you know"
          hint="Such as the bank’s case number. It stays in the log, so leave out names."
          maxLength={140}
          required
        />
        <DialogActions>
          <SubmitButton>Sign and propose</SubmitButton>
        </DialogActions>
      </Form>
    </DialogButton>
  );
}
