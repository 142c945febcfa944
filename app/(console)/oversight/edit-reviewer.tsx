"use client";

import { useState } from "react";
import { draftPlainChange } from "@/components/signing/actions";
import { useChange } from "@/components/signing/use-change";
import { CodeBlock } from "@/components/ui/code-block";
import { DialogActions, DialogButton } from "@/components/ui/dialog";
import { Checkbox, TextareaField, TextField } from "@/components/ui/field";
import { Form, SubmitButton } from "@/components/ui/form";
import type { Panels } from "@/lib/features/oversight";
import { idSchema } from "@/lib/kernel/catalogue/names";
import { isRefusal, refuse } from "@/lib/kernel/refusal";

export interface Address {
  url: string;
  aud: string;
}

interface EditReviewerProps {
  reviewer?: Panels["reviewers"][number];
  address: Address;
}

function ReviewerForm({ reviewer, address: { url, aud } }: EditReviewerProps) {
  const change = useChange();
  const [version] = useState(reviewer?.version ?? 0);
  const [id, setId] = useState(reviewer?.id ?? "");
  const shownId = idSchema.safeParse(id).data ?? "ID";

  async function submit(data: FormData) {
    const typed = (name: string) => String(data.get(name)).trim();
    const key = await (await import("@/lib/sdk/key-text")).readPublicKey(typed("key"));
    if (isRefusal(key)) return key;
    const fields = {
      id,
      name: typed("name"),
      family: typed("family").toLowerCase(),
      key,
      simulated: data.has("simulated"),
    };
    const draft = await draftPlainChange({ kind: "reviewer.set", ...fields }, version);
    const taken = !reviewer && isRefusal(draft) && draft.code === "stale_change";
    return taken
      ? refuse("conflict", "already_exists", "A reviewer with this id already exists", "id")
      : change(draft);
  }

  return (
    <Form submit={submit}>
      <div className="grid gap-3 sm:grid-cols-2">
        <TextField name="name" label="Name" defaultValue={reviewer?.name} required />
        <TextField
          mono
          name="id"
          label="Short id"
          value={id}
          onChange={({ target }) => setId(target.value.trim())}
          disabled={Boolean(reviewer)}
          required
        />
      </div>
      <TextField
        name="family"
        label="Model family"
        hint="Spell it as agents declare theirs. Reviewers of one family are likely to miss the same things."
        defaultValue={reviewer?.family}
        required
      />
      <p className="text-sm">Where the reviewer will run, this makes its key and prints the public half:</p>
      <CodeBlock label="Command">{`procura reviewer init ${shownId}.json --id ${shownId} \\\n  --url ${url} --aud ${aud}`}</CodeBlock>
      <TextareaField
        mono
        name="key"
        label="Public key"
        hint="A new key or family starts its measurements afresh."
        defaultValue={reviewer && JSON.stringify(reviewer.key)}
        required
      />
      <Checkbox
        name="simulated"
        label="Simulated"
        hint="Its verdicts are scripted. Every figure drawn from them says so."
        defaultChecked={reviewer?.simulated}
      />
      <DialogActions>
        <SubmitButton>Sign and propose</SubmitButton>
      </DialogActions>
    </Form>
  );
}

export function EditReviewer(props: EditReviewerProps) {
  const { reviewer } = props;
  const verb = reviewer?.suspended ? "Reinstate" : "Edit";
  return (
    <DialogButton
      wide
      size="sm"
      label={reviewer ? verb : "Enrol a reviewer"}
      title={reviewer ? `${verb} ${reviewer.name}` : "Enrol a reviewer"}
    >
      <ReviewerForm {...props} />
    </DialogButton>
  );
}
