"use client";

import type { ReactNode } from "react";
import { Button, type ButtonLook } from "@/components/ui/button";
import { DialogActions, DialogButton } from "@/components/ui/dialog";
import { Form, SubmitButton } from "@/components/ui/form";
import type { Change } from "@/lib/kernel/all-changes";
import { isRefusal } from "@/lib/kernel/refusal";
import { draftPlainChange } from "./actions";
import { useChange } from "./use-change";

interface ChangeButtonProps extends ButtonLook {
  change: Change;
  label: ReactNode;
  title: string;
  /** The wording of the button that signs. */
  confirm: string;
  /** What will happen. */
  children: ReactNode;
}

/** A change with nothing to fill in, such as a suspension: a button, a confirmation and a signature. */
export function ChangeButton({ change, confirm, children, ...button }: ChangeButtonProps) {
  const propose = useChange();

  async function submit(close: () => void) {
    const signed = await propose(await draftPlainChange(change));
    return isRefusal(signed) ? signed : close();
  }

  return (
    <DialogButton {...button}>
      {(close) => (
        <Form submit={() => submit(close)}>
          <div className="space-y-3 text-sm">{children}</div>
          <DialogActions>
            <Button onClick={close}>Cancel</Button>
            <SubmitButton variant={button.variant === "danger" ? "danger" : "primary"}>
              {confirm}
            </SubmitButton>
          </DialogActions>
        </Form>
      )}
    </DialogButton>
  );
}
