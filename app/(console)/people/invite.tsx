"use client";

import { useRouter } from "next/navigation";
import { useState, type ReactNode } from "react";
import { DialogActions, DialogButton } from "@/components/ui/dialog";
import { Checkbox, Fieldset } from "@/components/ui/field";
import { Form, SubmitButton } from "@/components/ui/form";
import { Id } from "@/components/ui/id";
import { Time } from "@/components/ui/time";
import { isRefusal } from "@/lib/kernel/refusal";
import type { Group } from "@/lib/kernel/state";
import { createInvitation } from "./actions";
import { PersonFields, personIn } from "./person-fields";

function InvitationForm({
  requestIn,
  children,
}: {
  requestIn: (data: FormData) => object;
  children: ReactNode;
}) {
  const router = useRouter();
  const [made, setMade] = useState<{ link: string; expires: number }>();

  async function submit(data: FormData) {
    const result = await createInvitation(requestIn(data));
    if (isRefusal(result)) return result;
    setMade(result);
    router.refresh();
  }

  if (made) {
    return (
      <div role="status" className="space-y-3 text-sm">
        <p>
          Send them this link. It is shown only now, takes one key and expires{" "}
          <Time at={made.expires} format="relative" />.
        </p>
        <p className="rounded-md border bg-canvas p-3">
          <Id full value={made.link} label="link" />
        </p>
        <p className="text-muted">
          They will then read you a code. Enter it under People to propose their key.
        </p>
      </div>
    );
  }
  return (
    <Form submit={submit}>
      {children}
      <DialogActions>
        <SubmitButton>Create invitation</SubmitButton>
      </DialogActions>
    </Form>
  );
}

export function InvitePerson({ groups }: { groups: Group[] }) {
  return (
    <DialogButton variant="primary" label="Invite a person" title="Invite a person">
      <InvitationForm requestIn={(data) => ({ purpose: "enrol", ...personIn(data) })}>
        <PersonFields groups={groups} />
      </InvitationForm>
    </DialogButton>
  );
}

export function InviteKey({ id, name }: { id: string; name: string }) {
  return (
    <DialogButton label="New key" title={`A new key for ${name}`}>
      <InvitationForm requestIn={(data) => ({ purpose: data.get("purpose"), id })}>
        <Fieldset label="Why?">
          <Checkbox
            type="radio"
            name="purpose"
            value="add"
            label="As a spare, or for another device"
            defaultChecked
          />
          <Checkbox
            type="radio"
            name="purpose"
            value="replace"
            label="A key was lost or stolen"
            hint="Their other keys, sessions and uncounted votes end once two admins sign. To stop them sooner, suspend the person."
          />
        </Fieldset>
      </InvitationForm>
    </DialogButton>
  );
}
