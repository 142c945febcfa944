"use client";

import type { ReactNode } from "react";
import { Button, type ButtonLook } from "@/components/ui/button";
import { DialogActions, DialogButton } from "@/components/ui/dialog";
import { Form, SubmitButton } from "@/components/ui/form";
import { Notice } from "@/components/ui/notice";
import { Unprepared, usePrepared } from "@/components/ui/prepared";
import type { Change } from "@/lib/kernel/all-changes";
import { isRefusal } from "@/lib/kernel/refusal";
import { draftPlainChange } from "./actions";
import { EffectsView } from "./effects";
import { ReasonField, reasonIn } from "./reason-field";
import { effectsOf, useChange } from "./use-change";

interface ConfirmationProps {
  change: Change;
  /** For a change that was made from what the page showed, the version of that. */
  replaces?: number;
  /** The wording of the button that signs. */
  confirm: string;
  /** The change takes a `reason`, which the person must give. */
  withReason?: boolean;
  /** What it means. What it does to open work is worked out and shown below that. */
  children: ReactNode;
}

function Confirmation(props: ConfirmationProps & { danger: boolean; close(): void }) {
  const { change, replaces, confirm, withReason, children, danger, close } = props;
  const propose = useChange();
  const {
    data: prepared,
    isError,
    isFetching,
    refetch,
  } = usePrepared(async () => {
    const draft = await draftPlainChange(change, replaces);
    if (isRefusal(draft)) return draft;
    const effects = await effectsOf(draft);
    return isRefusal(effects) ? effects : { draft, effects };
  });
  if (!prepared || isRefusal(prepared)) return <Unprepared refusal={prepared} failed={isError} />;
  const { draft, effects } = prepared;
  const countersigns = effects?.isLast && !draft.alone;

  async function submit(data: FormData) {
    const reason = withReason ? reasonIn(data) : undefined;
    if (isRefusal(reason)) return reason;
    const signed = await propose(
      reason ? await draftPlainChange({ ...change, reason }, replaces) : draft,
      effects,
    );
    if (!isRefusal(signed)) return close();
    // What was shown may be why it was refused.
    void refetch();
    return signed;
  }

  return (
    <>
      <div className="space-y-3 text-sm">{children}</div>
      {countersigns && (
        <Notice tone="accent" title="Yours is the last signature">
          Another admin has already signed this, so it happens as you sign.
        </Notice>
      )}
      {effects ? (
        <EffectsView mayStop effects={effects} onStopped={refetch} />
      ) : (
        <Notice tone="warn">What it does to open work could not be worked out.</Notice>
      )}
      <Form submit={submit}>
        {withReason && <ReasonField />}
        <DialogActions>
          <Button onClick={close}>Cancel</Button>
          <SubmitButton variant={danger ? "danger" : "primary"} disabled={isFetching}>
            {countersigns ? "Countersign" : confirm}
          </SubmitButton>
        </DialogActions>
      </Form>
    </>
  );
}

type ChangeButtonProps = ConfirmationProps & ButtonLook & { label: ReactNode; title: string };

/** A change with no more to fill in than a reason, such as a suspension: a button, a confirmation and a signature. */
export function ChangeButton({ label, title, variant, size, className, ...confirmation }: ChangeButtonProps) {
  return (
    <DialogButton {...{ label, title, variant, size, className }}>
      {(close) => <Confirmation {...confirmation} danger={variant === "danger"} close={close} />}
    </DialogButton>
  );
}
