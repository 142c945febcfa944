"use client";

import { useState } from "react";
import { draftPlainChange } from "@/components/signing/actions";
import { useChange } from "@/components/signing/use-change";
import { DialogActions, DialogButton } from "@/components/ui/dialog";
import { Checkbox, Fieldset, TextField } from "@/components/ui/field";
import { Form, SubmitButton } from "@/components/ui/form";
import type { Panels } from "@/lib/features/oversight";
import type { Panel } from "@/lib/kernel/oversight/panel";
import { isRefusal, refuse } from "@/lib/kernel/refusal";

interface EditPanelProps {
  reviewers: Panels["reviewers"];
  panel?: Panel;
  version?: number;
}

function PanelForm({ reviewers, panel, version = 0 }: EditPanelProps) {
  const change = useChange();
  const [replaces] = useState(version);

  async function submit(data: FormData) {
    const typed = (name: string) => String(data.get(`panel.${name}`)).trim();
    const edited: Panel = {
      id: panel?.id ?? typed("id"),
      name: typed("name"),
      members: data.getAll("member") as string[],
      size: Number(typed("size")),
      diverse: data.has("diverse"),
      timeoutSeconds: Number(typed("timeoutSeconds")),
      auditPercent: Number(typed("auditPercent")),
    };
    const draft = await draftPlainChange({ kind: "panel.set", panel: edited }, replaces);
    const taken = !panel && isRefusal(draft) && draft.code === "stale_change";
    return taken
      ? refuse("conflict", "already_exists", "A panel with this id already exists", "panel.id")
      : change(draft);
  }

  return (
    <Form submit={submit}>
      <TextField name="panel.name" label="Name" defaultValue={panel?.name} required />
      {!panel && (
        <TextField mono name="panel.id" label="Short id" hint="Rules name the panel by this." required />
      )}
      <Fieldset name="panel.members" label="Members">
        {reviewers.map(({ id, name, family }) => (
          <Checkbox
            key={id}
            name="member"
            value={id}
            label={`${name} (${family})`}
            defaultChecked={panel?.members.includes(id)}
          />
        ))}
      </Fieldset>
      <TextField
        type="number"
        name="panel.size"
        label="Reviewers for each intent"
        hint="They are taken from the members in turn."
        min={1}
        max={7}
        defaultValue={panel?.size ?? 2}
        required
      />
      <Checkbox
        name="diverse"
        label="Of different model families, and none of the proposer’s"
        defaultChecked={panel?.diverse ?? true}
      />
      <div className="grid grid-cols-2 gap-3">
        <TextField
          type="number"
          name="panel.timeoutSeconds"
          label="Seconds to answer"
          hint="Then a person decides."
          min={1}
          max={86_400}
          defaultValue={panel?.timeoutSeconds ?? 120}
          required
        />
        <TextField
          type="number"
          name="panel.auditPercent"
          label="Percent drawn for audit"
          hint="People label these later."
          min={0}
          max={100}
          defaultValue={panel?.auditPercent ?? 5}
          required
        />
      </div>
      <DialogActions>
        <SubmitButton>Sign and propose</SubmitButton>
      </DialogActions>
    </Form>
  );
}

export function EditPanel(props: EditPanelProps) {
  const { panel } = props;
  return (
    <DialogButton
      size="sm"
      label={panel ? "Edit the panel" : "Form a panel"}
      title={panel ? `Edit ${panel.name}` : "Form a panel"}
    >
      <PanelForm {...props} />
    </DialogButton>
  );
}
