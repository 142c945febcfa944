"use client";

import { useRouter } from "next/navigation";
import { DialogActions, DialogButton } from "@/components/ui/dialog";
import { TextareaField } from "@/components/ui/field";
import { Form, SubmitButton } from "@/components/ui/form";
import { markDealtWith } from "../actions";

export function MarkDealtWith({ plan, effect }: { plan: string; effect: string }) {
  const router = useRouter();
  const submit = async (data: FormData) =>
    (await markDealtWith({ plan, effect, note: data.get("note") })) ?? router.refresh();

  return (
    <DialogButton
      size="sm"
      label="Mark as dealt with"
      title="Mark this effect as dealt with"
      description="This is logged under your name. It reverses nothing."
    >
      <Form submit={submit}>
        <TextareaField required name="note" label="What was done, or why it should stand" rows={3} />
        <DialogActions>
          <SubmitButton>Log it</SubmitButton>
        </DialogActions>
      </Form>
    </DialogButton>
  );
}
