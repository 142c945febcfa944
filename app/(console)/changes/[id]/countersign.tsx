"use client";

import { useRouter } from "next/navigation";
import { handInWithdrawal } from "@/components/signing/actions";
import { useSign } from "@/components/signing/signer";
import { useSignDraft } from "@/components/signing/use-change";
import { Form, SubmitButton } from "@/components/ui/form";
import { usePlace } from "@/components/ui/use-place";
import type { Draft } from "@/lib/features/changes";
import { isRefusal } from "@/lib/kernel/refusal";

interface CountersignProps {
  draft: Draft;
  /** The index of the entry that proposed the change. */
  proposedAt: number;
  own: boolean;
  mayCountersign: boolean;
}

export function Countersign({ draft, proposedAt, own, mayCountersign }: CountersignProps) {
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
    const result = await (data.has("withdraw") ? withdraw() : signDraft(draft));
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
        {mayCountersign && <SubmitButton>Countersign</SubmitButton>}
        <SubmitButton variant="secondary" name="withdraw" value="yes">
          {own ? "Withdraw" : "Decline"}
        </SubmitButton>
      </div>
    </Form>
  );
}
