"use client";

import { useRouter } from "next/navigation";
import { handInWithdrawal } from "@/components/signing/actions";
import { useSign } from "@/components/signing/signer";
import { useSignDraft } from "@/components/signing/use-change";
import { Form, SubmitButton } from "@/components/ui/form";
import { usePlace } from "@/components/ui/use-place";
import type { Draft, Effects } from "@/lib/features/changes";
import { isRefusal } from "@/lib/kernel/refusal";

interface CountersignProps {
  draft: Draft;
  /** The index of the entry that proposed the change. */
  proposedAt: number;
  own: boolean;
  /** False for the first signature of a draft. */
  isLast: boolean;
  /** What the page shows that it does. Undefined unless the person can countersign it. */
  effects: Effects | undefined;
}

export function Countersign({ draft, proposedAt, own, isLast, effects }: CountersignProps) {
  const router = useRouter();
  const sign = useSign();
  const notePlace = usePlace();
  const signDraft = useSignDraft();

  async function withdraw() {
    const [kind, change] = ["change.withdraw", draft.claim.subject];
    const signature = await sign({ kind, subject: change, replaces: proposedAt });
    return isRefusal(signature) ? signature : handInWithdrawal({ kind, change, signature });
  }

  async function submit(data: FormData) {
    const stillThere = notePlace();
    const result = await (data.has("withdraw") ? withdraw() : signDraft(draft, effects));
    if (isRefusal(result)) return result;
    if (!stillThere()) return router.refresh();
    // If the first signature lapsed a moment ago, this one has become the first.
    if (!("made" in result)) router.push("/changes?done=withdrawn");
    else if (result.made) router.push("/changes?done=made");
    router.refresh();
  }

  return (
    <Form submit={submit}>
      <div className="flex flex-wrap gap-2">
        {effects && <SubmitButton>{isLast ? "Countersign" : "Sign"}</SubmitButton>}
        <SubmitButton variant="secondary" name="withdraw" value="yes">
          {own ? "Withdraw" : "Decline"}
        </SubmitButton>
      </div>
    </Form>
  );
}
