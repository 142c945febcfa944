"use client";

import { useRouter } from "next/navigation";
import { useState, type ReactNode } from "react";
import { useSign, useSigner } from "@/components/signing/signer";
import type { Option } from "@/components/ui/control";
import { DialogActions, DialogButton } from "@/components/ui/dialog";
import { SelectField, TextareaField } from "@/components/ui/field";
import { Form, SubmitButton } from "@/components/ui/form";
import { handlingClaim, type Handling } from "@/lib/kernel/bank/handling";
import type { ClosingReason } from "@/lib/kernel/bank/outcome";
import { attach } from "@/lib/kernel/crypto/attachment";
import { isRefusal } from "@/lib/kernel/refusal";
import { handInHandling } from "./actions";
import { ChosenExceptions, type Exception } from "./chosen-exceptions";
import { CLOSED_BECAUSE } from "./wording";

interface HandleProps {
  exceptions: Exception[];
  /** The exceptions are rows of a list, and only those that are ticked count. */
  ticked?: boolean;
  owners: Option[];
  mayClose: boolean;
}

const REASONS = Object.entries(CLOSED_BECAUSE).map(([value, label]) => ({ value, label }));

const isTicked = ({ id }: Exception) => document.querySelector(`input[data-line="${id}"]:checked`) !== null;

/** Fixes the choice when the dialog opens, so that what is signed is what it shows. */
function Choice({
  exceptions,
  ticked,
  children,
}: Pick<HandleProps, "exceptions" | "ticked"> & { children(chosen: Exception[]): ReactNode }) {
  const [chosen] = useState(() => (ticked ? exceptions.filter(isTicked) : exceptions));
  if (chosen.length === 0) return <p className="text-sm">Tick some exceptions in the list first.</p>;
  return (
    <div className="space-y-4">
      <ChosenExceptions chosen={chosen} />
      {children(chosen)}
    </div>
  );
}

export function Handle({ exceptions, ticked, owners, mayClose }: HandleProps) {
  const [router, sign, { person }] = [useRouter(), useSign(), useSigner()];

  async function handIn(
    chosen: Exception[],
    step: Handling["step"],
    close: () => void,
    written?: { salt: string; note: string },
  ) {
    const replaces = Math.max(...chosen.map(({ version }) => version));
    const handling = { lines: chosen.map(({ id }) => id), step, replaces };
    const { portablePrimitives } = await import("@/lib/verify/portable-primitives");
    const signature = await sign(handlingClaim(portablePrimitives, handling));
    const result = isRefusal(signature)
      ? signature
      : await handInHandling({ ...handling, ...written, signature });
    router.refresh();
    return isRefusal(result) ? result : close();
  }

  async function closeWith(chosen: Exception[], data: FormData, close: () => void) {
    const { portablePrimitives } = await import("@/lib/verify/portable-primitives");
    const written = { salt: crypto.randomUUID().replaceAll("-", ""), note: String(data.get("note")) };
    const { digest: note } = attach(portablePrimitives, written.salt, written.note);
    return handIn(chosen, { reason: data.get("reason") as ClosingReason, note }, close, written);
  }

  const what = ticked ? "the ticked exceptions" : "this exception";
  return (
    <>
      <DialogButton label="Assign" title={`Assign ${what}`}>
        {(close) => (
          <Choice exceptions={exceptions} ticked={ticked}>
            {(chosen) => (
              <Form submit={(data) => handIn(chosen, { owner: String(data.get("owner")) }, close)}>
                <SelectField name="owner" label="Owner" options={owners} defaultValue={person} />
                <DialogActions>
                  <SubmitButton>Sign and assign</SubmitButton>
                </DialogActions>
              </Form>
            )}
          </Choice>
        )}
      </DialogButton>
      {mayClose && (
        <DialogButton
          variant="primary"
          label="Close with a reason"
          title={`Close ${what}`}
          description="Your reason and signature go into the log. It cannot be reopened."
        >
          {(close) => (
            <Choice exceptions={exceptions} ticked={ticked}>
              {(chosen) => (
                <Form submit={(data) => closeWith(chosen, data, close)}>
                  <SelectField name="reason" label="Reason" options={REASONS} required>
                    <option value="">Choose</option>
                  </SelectField>
                  <TextareaField name="note" label="What you found" maxLength={2000} required />
                  <DialogActions>
                    <SubmitButton>Sign and close</SubmitButton>
                  </DialogActions>
                </Form>
              )}
            </Choice>
          )}
        </DialogButton>
      )}
    </>
  );
}
