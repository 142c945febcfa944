"use client";

import { OctagonX } from "lucide-react";
import { useRouter } from "next/navigation";
import { useState } from "react";
import { ReasonField, reasonIn } from "@/components/signing/reason-field";
import { useSign } from "@/components/signing/signer";
import { Button, type ButtonLook } from "@/components/ui/button";
import { DialogActions, DialogButton } from "@/components/ui/dialog";
import { Form, SubmitButton } from "@/components/ui/form";
import { Notice } from "@/components/ui/notice";
import { Unprepared, usePrepared } from "@/components/ui/prepared";
import type { StopTarget } from "@/lib/features/stops";
import { voteDigest } from "@/lib/kernel/approvals/ballot";
import { attach } from "@/lib/kernel/crypto/attachment";
import { isRefusal } from "@/lib/kernel/refusal";
import { handInStop, prepareStop } from "./actions";
import { ItemList } from "./item-list";
import { isNone, tallyText } from "./wording";

interface StopProps {
  target: StopTarget;
  /** The page is refreshed in any case. */
  onStopped?: (() => void) | undefined;
}

function Confirmation({ target, onStopped, close }: StopProps & { close(): void }) {
  const [router, sign] = [useRouter(), useSign()];
  const { data: preview, isError } = usePrepared(() => prepareStop(target));
  const [shortfall, setShortfall] = useState<string>();
  if (!preview || isRefusal(preview)) return <Unprepared refusal={preview} failed={isError} />;
  const { items, claim, stops, atBank, inFlight, barred, expected } = preview;

  function finish() {
    close();
    onStopped?.();
    router.refresh();
  }

  async function submit(data: FormData) {
    const text = reasonIn(data);
    if (isRefusal(text)) return text;
    const { portablePrimitives: primitives } = await import("@/lib/verify/portable-primitives");
    const note = { salt: crypto.randomUUID(), text };
    const subject = voteDigest(primitives, items, attach(primitives, note.salt, text).digest);
    const signature = await sign({ ...claim, subject });
    const outcome = isRefusal(signature) ? signature : await handInStop({ items, note, signature });
    if (isRefusal(outcome)) return outcome;
    if (outcome.intents >= expected.intents && outcome.plans >= expected.plans) return finish();
    setShortfall(
      tallyText({ ...outcome, standingOrders: outcome.standingOrders ?? 0, totals: [] }) || "nothing",
    );
  }

  if (shortfall) {
    return (
      <>
        <Notice tone="bad" title={`Your signature stopped ${shortfall}, which is less than was shown`}>
          The rest went to a connector, or ended, before you signed. Look at each one’s status.
        </Notice>
        <DialogActions>
          <Button onClick={finish}>Done</Button>
        </DialogActions>
      </>
    );
  }
  return (
    <>
      {isNone(stops) && isNone(atBank) && <Notice>There is nothing here that you can still stop.</Notice>}
      <ItemList verb="Stops" list={stops}>
        Your signature alone ends them, at once and for good.
      </ItemList>
      <ItemList verb="You must also cancel at the bank" list={atBank}>
        Procura cannot cancel these at their connector, so the bank pays them until somebody tells it not to.
        Your signature records the stop, and makes any later debit an exception.
      </ItemList>
      <ItemList verb="Cannot call back" list={inFlight}>
        They are already in flight and may still be paid, but will not be sent again.
      </ItemList>
      <ItemList verb="Leaves" list={barred}>
        They are not yours to stop. An admin can, and so can an approver who could decide them.
      </ItemList>
      {!(isNone(stops) && isNone(atBank) && isNone(inFlight)) && (
        <Form submit={submit}>
          <ReasonField hint="It is logged with your name, and shown on everything that you stop." />
          <DialogActions>
            <Button onClick={close}>Cancel</Button>
            <SubmitButton variant="danger">Sign and stop</SubmitButton>
          </DialogActions>
        </Form>
      )}
    </>
  );
}

type StopButtonProps = StopProps &
  ButtonLook & {
    /** Completes "Stop", as in "this batch". */
    what: string;
    /** Takes the button away but not its dialog, which may be waiting for an answer. */
    hidden?: boolean;
  };

/** Ends intents, batches or plans with one signature and a reason. It has a form, so it cannot go inside one. */
export function StopButton({ what, target, onStopped, ...button }: StopButtonProps) {
  return (
    <DialogButton
      {...button}
      title={`Stop ${what}?`}
      label={
        <>
          <OctagonX aria-hidden className="text-bad" /> Stop<span className="sr-only"> {what}</span>
        </>
      }
    >
      {(close) => <Confirmation target={target} onStopped={onStopped} close={close} />}
    </DialogButton>
  );
}
