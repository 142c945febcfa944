"use client";

import { useState } from "react";
import { DialogActions, DialogButton } from "@/components/ui/dialog";
import { TextField } from "@/components/ui/field";
import { Form, SubmitButton } from "@/components/ui/form";
import { Id } from "@/components/ui/id";
import { isRefusal } from "@/lib/kernel/refusal";
import { makeReaderToken } from "../actions";

function TokenForm() {
  const [token, setToken] = useState<string>();

  async function submit(data: FormData) {
    const made = await makeReaderToken({ days: data.get("days") });
    return isRefusal(made) ? made : setToken(made.token);
  }

  if (token) return <Id full value={token} label="token" />;
  return (
    <Form submit={submit}>
      <TextField
        type="number"
        name="days"
        label="Days until it expires"
        defaultValue={30}
        min={1}
        max={365}
        required
      />
      <DialogActions>
        <SubmitButton>Make the token</SubmitButton>
      </DialogActions>
    </Form>
  );
}

export function ReaderToken() {
  return (
    <DialogButton
      label="New reader token"
      title="A reader token"
      description="It reads the log as you, and is shown once. It ends with your role, or when the token key is rotated."
    >
      <TokenForm />
    </DialogButton>
  );
}
