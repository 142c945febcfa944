"use client";

import { draftPlainChange } from "@/components/signing/actions";
import { useChange } from "@/components/signing/use-change";
import type { Option } from "@/components/ui/control";
import { DialogActions, DialogButton } from "@/components/ui/dialog";
import { Checkbox, SelectField, TextField } from "@/components/ui/field";
import { Form, SubmitButton } from "@/components/ui/form";
import { typed } from "@/components/ui/form-data";
import { DAY_MS } from "@/lib/kernel/calendar/day";
import type { CheckService } from "@/lib/kernel/payees/check-service";

const propose = (
  <DialogActions>
    <SubmitButton>Sign and propose</SubmitButton>
  </DialogActions>
);

export function NewCover({ approvers }: { approvers: Option[] }) {
  const change = useChange();
  async function submit(data: FormData) {
    const [from, lastDay] = ["from", "until"].map((name) => Date.parse(typed(data, name) ?? ""));
    const people = { absent: typed(data, "absent"), deputy: typed(data, "deputy") };
    return change(await draftPlainChange({ kind: "cover.set", ...people, from, until: lastDay! + DAY_MS }));
  }
  return (
    <DialogButton
      label="Arrange cover"
      title="Arrange cover"
      description="It replaces any cover that the absent person has."
    >
      <Form submit={submit}>
        <SelectField name="absent" label="Who is away" options={approvers} />
        <SelectField
          name="deputy"
          label="Who covers"
          options={approvers}
          defaultValue={approvers[1]?.value}
        />
        <div className="grid grid-cols-2 gap-3">
          <TextField name="from" type="date" label="First day (UTC)" required />
          <TextField name="until" type="date" label="Last day (UTC)" required />
        </div>
        {propose}
      </Form>
    </DialogButton>
  );
}

export function EditEscalation({
  group,
  groups,
  version,
}: {
  group: string | undefined;
  groups: Option[];
  version: number;
}) {
  const change = useChange();
  const submit = async (data: FormData) =>
    change(await draftPlainChange({ kind: "escalation.set", group: typed(data, "group") }, version));
  return (
    <DialogButton label="Edit" title="Escalation">
      <Form submit={submit}>
        <SelectField
          name="group"
          label="Escalation group"
          hint="Once something is escalated, its members may give any missing approval, within their signing limits."
          options={[{ value: "", label: "None: only alert the admins" }, ...groups]}
          defaultValue={group}
        />
        {propose}
      </Form>
    </DialogButton>
  );
}

export function EditCheckService({
  service,
  screenedElsewhere,
  version,
}: {
  service: CheckService | undefined;
  screenedElsewhere: boolean;
  version: number;
}) {
  const change = useChange();
  async function submit(data: FormData) {
    const url = typed(data, "service.url");
    const next = url && { url, secret: typed(data, "service.secret") };
    return change(
      await draftPlainChange(
        { kind: "checks.set", service: next, screenedElsewhere: data.has("screenedElsewhere") || undefined },
        version,
      ),
    );
  }
  return (
    <DialogButton
      label="Edit"
      title="Name checks and screening"
      description="Each payee’s name, account and address are sent to this service."
    >
      <Form submit={submit}>
        <TextField
          name="service.url"
          label="Address"
          hint="Leave it empty for no service."
          defaultValue={service?.url}
        />
        <TextField
          name="service.secret"
          label="Name of its bearer token (optional)"
          hint="For VOP, set PROCURA_SECRET_VOP on the server."
          defaultValue={service?.secret}
          autoComplete="off"
        />
        <Checkbox
          name="screenedElsewhere"
          label="Screening happens elsewhere"
          hint="You and a second admin vouch that every payee is screened outside Procura, such as by your bank. Without this or a service, payments of real money are held."
          defaultChecked={screenedElsewhere}
        />
        {propose}
      </Form>
    </DialogButton>
  );
}
