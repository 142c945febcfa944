"use client";

import { useState } from "react";
import { draftPlainChange } from "@/components/signing/actions";
import { useChange } from "@/components/signing/use-change";
import { DialogActions, DialogButton } from "@/components/ui/dialog";
import { Checkbox, TextareaField, TextField } from "@/components/ui/field";
import { Form, SubmitButton } from "@/components/ui/form";
import type { GroupView } from "@/lib/features/people";
import { typedMoney } from "@/lib/formats/typed-money";
import { amountSchema } from "@/lib/kernel/money/money";
import { refuse } from "@/lib/kernel/refusal";

function GroupForm({ group, taken }: { group?: GroupView; taken: string[] }) {
  const change = useChange();
  const [version] = useState(group?.version ?? 0);
  const [unlimited, setUnlimited] = useState(group?.signingLimits === "any");

  async function submit(data: FormData) {
    const typed = (name: string) => String(data.get(name) ?? "").trim();
    const id = group?.id ?? typed("id");
    if (taken.includes(id))
      return refuse("conflict", "already_exists", "A group with this id already exists", "id");
    const limits = typed("signingLimits")
      .split(/\s*\n\s*/)
      .filter(Boolean)
      .map((limit) => typedMoney(limit));
    for (const limit of limits) {
      const fault = amountSchema.safeParse(limit).error?.issues[0];
      if (fault) return refuse("invalid", "invalid_amount", `${limit}: ${fault.message}`, "signingLimits");
    }
    const signingLimits = unlimited ? "any" : limits;
    return change(
      await draftPlainChange({ kind: "group.set", id, name: typed("name"), signingLimits }, version),
    );
  }

  return (
    <Form submit={submit}>
      <TextField name="name" label="Name" defaultValue={group?.name} required />
      {!group && (
        <TextField
          name="id"
          label="Short id"
          hint='Rules name the group by this, as in @hold("treasury:2").'
          required
        />
      )}
      <TextareaField
        name="signingLimits"
        label="Signing limits"
        hint="The most that a member may approve: one currency a line, as in 50,000.00 EUR. They cannot approve a currency that is left out."
        defaultValue={Array.isArray(group?.signingLimits) ? group.signingLimits.join("\n") : ""}
        disabled={unlimited}
        mono
      />
      <Checkbox
        label="No limit, in any currency"
        checked={unlimited}
        onChange={({ target }) => setUnlimited(target.checked)}
      />
      <DialogActions>
        <SubmitButton>Sign and propose</SubmitButton>
      </DialogActions>
    </Form>
  );
}

export function EditGroup({ group }: { group: GroupView }) {
  return (
    <DialogButton size="sm" label="Edit" title={`Edit ${group.name}`}>
      <GroupForm group={group} taken={[]} />
    </DialogButton>
  );
}

export function NewGroup({ taken }: { taken: string[] }) {
  return (
    <DialogButton
      label="New group"
      title="New group"
      description="Add its members afterwards, on each person’s page."
    >
      <GroupForm taken={taken} />
    </DialogButton>
  );
}
