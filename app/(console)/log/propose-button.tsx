"use client";

import type { ComponentProps, ReactNode } from "react";
import { useChange } from "@/components/signing/use-change";
import { DialogActions, DialogButton } from "@/components/ui/dialog";
import { Form, SubmitButton } from "@/components/ui/form";
import type { Draft } from "@/lib/features/changes";
import { isRefusal, type Refusal } from "@/lib/kernel/refusal";

type ProposeButtonProps = Omit<ComponentProps<typeof DialogButton>, "children"> & {
  /** `typed` gives a field's text, trimmed. */
  draft(typed: (name: string) => string): Promise<Draft | Refusal>;
  confirm?: string;
  children: ReactNode;
};

/** A button, a few fields and a signature. */
export function ProposeButton({
  draft,
  confirm = "Sign and propose",
  children,
  ...dialog
}: ProposeButtonProps) {
  const change = useChange();

  async function submit(data: FormData, close: () => void) {
    const signed = await change(await draft((name) => String(data.get(name) ?? "").trim()));
    return isRefusal(signed) ? signed : close();
  }

  return (
    <DialogButton {...dialog}>
      {(close) => (
        <Form submit={(data) => submit(data, close)}>
          {children}
          <DialogActions>
            <SubmitButton>{confirm}</SubmitButton>
          </DialogActions>
        </Form>
      )}
    </DialogButton>
  );
}
