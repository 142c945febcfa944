"use client";

import { useState } from "react";
import { draftPlainChange } from "@/components/signing/actions";
import { useChange } from "@/components/signing/use-change";
import { DialogActions, DialogButton } from "@/components/ui/dialog";
import { Checkbox, SelectField, TextField } from "@/components/ui/field";
import { Form, SubmitButton } from "@/components/ui/form";
import { isRefusal } from "@/lib/kernel/refusal";
import type { Settings } from "@/lib/kernel/settings/settings";
import type { Group } from "@/lib/kernel/state";
import { LABELS } from "./facts";

interface EditSettingsProps {
  settings: Settings;
  version: number;
  groups: Group[];
}

const field = (name: keyof Settings) => ({ name: `settings.${name}`, label: LABELS[name] });

function SettingsForm(props: EditSettingsProps) {
  const change = useChange();
  const [{ settings, version, groups }] = useState(props);
  const options = groups.map(({ id, name }) => ({ value: id, label: name }));

  async function submit(data: FormData) {
    const typed = (name: keyof Settings) => String(data.get(field(name).name) ?? "");
    const edited: Settings = {
      ...settings,
      browserKeys: typed("browserKeys") !== "",
      homeCountries: typed("homeCountries")
        .toUpperCase()
        .split(/[\s,;]+/)
        .filter(Boolean),
      approverGroup: typed("approverGroup"),
      payeeGroup: typed("payeeGroup") || undefined,
      approvalSeconds: Math.round(Number(typed("approvalSeconds")) * 3600),
      maxHeldPerAgent: Number(typed("maxHeldPerAgent")),
      maxSubAgentsPerAgent: Number(typed("maxSubAgentsPerAgent")),
    };
    const draft = await draftPlainChange({ kind: "settings.set", settings: edited }, version);
    if (!isRefusal(draft) || !draft.field) return change(draft);
    // A fault in one item of a list belongs beside the field that holds the list.
    const whole = draft.field.replace(/\.\d+$/, "");
    return { ...draft, field: whole, message: draft.message.replace(draft.field, whole) };
  }

  return (
    <Form submit={submit}>
      <TextField
        {...field("homeCountries")}
        defaultValue={settings.homeCountries.join(", ")}
        hint="Two-letter codes. A new payee or account anywhere else adds to the risk score."
      />
      <SelectField
        {...field("approverGroup")}
        options={options}
        defaultValue={settings.approverGroup}
        hint="Decides holds for which no rule names a group."
      />
      <SelectField
        {...field("payeeGroup")}
        options={[{ value: "", label: "Admins only" }, ...options]}
        defaultValue={settings.payeeGroup}
      />
      <TextField
        {...field("approvalSeconds")}
        label="Hours to approve"
        type="number"
        step="any"
        min={0}
        max={720}
        defaultValue={settings.approvalSeconds / 3600}
        hint="A held intent then expires. Time running out never approves."
        required
      />
      <div className="grid gap-4 sm:grid-cols-2">
        <TextField
          {...field("maxHeldPerAgent")}
          type="number"
          defaultValue={settings.maxHeldPerAgent}
          required
        />
        <TextField
          {...field("maxSubAgentsPerAgent")}
          type="number"
          defaultValue={settings.maxSubAgentsPerAgent}
          required
        />
      </div>
      <Checkbox
        {...field("browserKeys")}
        defaultChecked={settings.browserKeys}
        hint="Weaker than a passkey: it signs for whoever is at that browser, with no PIN or fingerprint."
      />
      <DialogActions>
        <SubmitButton>Sign and propose</SubmitButton>
      </DialogActions>
    </Form>
  );
}

export function EditSettings(props: EditSettingsProps) {
  return (
    <DialogButton label="Edit" title="Edit the settings">
      <SettingsForm {...props} />
    </DialogButton>
  );
}
