import { useEffect, useRef, useState, type KeyboardEvent, type ReactNode } from "react";
import { Button } from "@/components/ui/button";
import { Dialog, DialogActions } from "@/components/ui/dialog";
import { Checkbox, TextareaField } from "@/components/ui/field";
import { Form, SubmitButton } from "@/components/ui/form";
import type { Alarm, ApprovalRequestView } from "@/lib/features/queue/browser";
import type { VoteDecision } from "@/lib/kernel/approvals/ballot";
import { isRefusal, refuse, type Refusal } from "@/lib/kernel/refusal";
import { AlarmBadges } from "./badges";
import { KeyHint, submitOnCommandEnter, useShortcuts } from "./shortcuts";
import { SuggestedAmount, suggestionIn } from "./suggested-amount";

/** What a confirmation shows and signs. It is fixed when the dialog opens, whatever is fetched meanwhile. */
export interface Motion {
  summary: ReactNode;
  /** Completes "Sign and approve". */
  amount: string;
  alarms: Alarm[];
  /** With this, whoever returns it can suggest another amount. */
  currency?: string | undefined;
  /** The label of a reason that even an approval needs. */
  approvalReason?: string | undefined;
  cast(reason: string | undefined): Promise<Refusal | undefined>;
}

const WORDING = {
  approve: { title: "Approve", vote: "approval", confirm: "Sign and approve", about: undefined },
  reject: { title: "Reject", vote: "rejection", confirm: "Sign and reject", about: "One rejection ends it." },
  return: {
    title: "Return",
    vote: "return",
    confirm: "Sign and return",
    about: "It ends, and the agent may send a corrected one.",
  },
};

// A dialog that opens gives focus to the element with this attribute, which React's autoFocus does not set.
const takesFocus = (element: HTMLElement | null) => element?.setAttribute("autofocus", "");

function Confirmation({
  decision,
  motion,
  close,
  onSigned,
}: {
  decision: VoteDecision;
  motion: Motion;
  close: () => void;
  onSigned: () => void;
}) {
  const approving = decision === "approve";
  const reasonLabel = approving ? motion.approvalReason : "Reason";
  // The tick breaks the rhythm of A, Enter for exactly the intents where that rhythm would cost money.
  const mustTick = approving && motion.alarms.length > 0;

  // Whoever types here has mistaken the dialog, and their next Space or Enter is not meant as a signature.
  const tabbed = useRef(false);
  function onKeyDown(event: KeyboardEvent) {
    const { key, repeat, target } = event;
    if (key === "Tab") tabbed.current = true;
    if (key === "Enter" && repeat) event.preventDefault();
    const stray =
      key.length === 1 && !(key === " " && (tabbed.current || target instanceof HTMLInputElement));
    const isField = (target as Element).matches("textarea, input:not([type=checkbox])");
    if (!stray || event.ctrlKey || event.metaKey || isField) return;
    event.preventDefault();
    (target as HTMLElement).blur();
  }

  async function submit(data: FormData) {
    const suggestion = suggestionIn(data, motion.currency);
    if (isRefusal(suggestion)) return suggestion;
    const reason = reasonLabel && `${String(data.get("note")).trim()}\n${suggestion}`.trim();
    if (mustTick && !data.has("checked"))
      return refuse("invalid", "not_checked", "Check the warnings before you approve", "checked");
    if (reason === "") return refuse("invalid", "reason_needed", "Say why", "note");
    const refusal = await motion.cast(reason);
    return isRefusal(refusal) ? refusal : onSigned();
  }

  return (
    <Form submit={submit} onKeyDown={onKeyDown}>
      {motion.summary}
      {mustTick && (
        <div className="space-y-2 rounded-md border border-bad/40 p-3">
          <p className="flex flex-wrap gap-1.5">
            <AlarmBadges alarms={motion.alarms} />
          </p>
          <Checkbox
            ref={takesFocus}
            name="checked"
            label="I have checked these warnings against a source other than the agent"
          />
        </div>
      )}
      {reasonLabel && (
        <TextareaField
          ref={takesFocus}
          name="note"
          label={reasonLabel}
          hint="The agent will read this."
          maxLength={1900}
          onKeyDown={submitOnCommandEnter}
        />
      )}
      {decision === "return" && motion.currency && <SuggestedAmount currency={motion.currency} />}
      <DialogActions>
        <Button onClick={close}>Cancel</Button>
        <SubmitButton ref={takesFocus} variant={decision === "reject" ? "danger" : "primary"}>
          {WORDING[decision].confirm} {approving && motion.amount}
        </SubmitButton>
      </DialogActions>
    </Form>
  );
}

interface DecisionBarProps {
  /** Undefined once it no longer waits. */
  approvalRequest: ApprovalRequestView | undefined;
  names: Record<string, string>;
  noun: string;
  motionFor(decision: VoteDecision): Motion;
}

export function DecisionBar({ approvalRequest, names, noun, motionFor }: DecisionBarProps) {
  const [asked, setAsked] = useState<{ decision: VoteDecision; motion: Motion }>();
  const close = () => setAsked(undefined);
  const [signed, setSigned] = useState<VoteDecision>();
  const receipt = useRef<HTMLParagraphElement>(null);
  function onSigned() {
    setSigned(asked!.decision);
    close();
  }
  // The button that had the focus goes once the vote has counted.
  useEffect(() => {
    if (signed) requestAnimationFrame(() => receipt.current?.focus());
  }, [signed]);
  const ask = (decision: VoteDecision) => () => setAsked({ decision, motion: motionFor(decision) });
  const [mayApprove, mayRefuse] = [approvalRequest && !approvalRequest.obstacle, approvalRequest?.mayRefuse];
  useShortcuts({
    a: mayApprove && ask("approve"),
    r: mayRefuse && ask("reject"),
    c: mayRefuse && ask("return"),
  });
  const wording = asked && WORDING[asked.decision];
  return (
    <>
      {signed && (
        <p
          ref={receipt}
          tabIndex={-1}
          role="status"
          className="border-t px-4 py-3 text-sm -outline-offset-2 sm:px-5"
        >
          Your {WORDING[signed].vote} of this {noun} is logged.
        </p>
      )}
      {approvalRequest && (
        <div className="bottom-0 z-10 mt-auto flex flex-wrap items-center justify-end gap-2 border-t bg-surface px-4 py-3 has-[button]:sticky sm:px-5">
          {(approvalRequest.obstacle ?? approvalRequest.covering) && (
            <p className="mr-auto text-sm text-muted max-sm:w-full">
              {approvalRequest.obstacle ?? `You approve for ${names[approvalRequest.covering!]}`}.
            </p>
          )}
          {mayRefuse && (
            <>
              <Button aria-keyshortcuts="c" onClick={ask("return")}>
                Return <KeyHint>C</KeyHint>
              </Button>
              <Button aria-keyshortcuts="r" onClick={ask("reject")}>
                Reject <KeyHint>R</KeyHint>
              </Button>
            </>
          )}
          {mayApprove && (
            <Button
              variant="primary"
              aria-keyshortcuts="a"
              onClick={ask("approve")}
              className="max-sm:flex-1"
            >
              Approve <KeyHint>A</KeyHint>
            </Button>
          )}
        </div>
      )}
      <Dialog
        open={asked !== undefined}
        onClose={close}
        title={`${wording?.title} this ${noun}`}
        description={wording?.about}
      >
        {asked && <Confirmation {...asked} close={close} onSigned={onSigned} />}
      </Dialog>
    </>
  );
}
