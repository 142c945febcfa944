import { useRouter } from "next/navigation";
import { usePlace } from "@/components/ui/use-place";
import type { Draft, Signed } from "@/lib/features/changes";
import { isRefusal, type Refusal } from "@/lib/kernel/refusal";
import { handInChange } from "./actions";
import { useSign } from "./signer";

/** Signs a draft and hands it in. The browser takes the digest of the change itself. */
export function useSignDraft() {
  const sign = useSign();
  return async (draft: Draft): Promise<Signed | Refusal> => {
    const { portablePrimitives } = await import("@/lib/verify/portable-primitives");
    const signature = await sign({ ...draft.claim, subject: portablePrimitives.digest(draft.text) });
    return isRefusal(signature) ? signature : handInChange({ ...draft, signature });
  };
}

/**
 * Proposes a change, or makes it where one signature is enough. It passes a refusal on, so that a form can
 * say `submit={async (data) => change(await draftSomething(data))}`. A change that now waits for a second
 * signature opens its page; one that has been made refreshes this page.
 */
export function useChange() {
  const router = useRouter();
  const signDraft = useSignDraft();
  const notePlace = usePlace();
  return async (draft: Draft | Refusal): Promise<Signed | Refusal> => {
    const stillThere = notePlace();
    const signed = isRefusal(draft) ? draft : await signDraft(draft);
    if (isRefusal(signed)) return signed;
    if (signed.made || !stillThere()) router.refresh();
    else router.push(`/changes/${signed.id}`);
    return signed;
  };
}
