import { useRouter } from "next/navigation";
import { usePlace } from "@/components/ui/use-place";
import type { Draft, Effects, Signed } from "@/lib/features/changes";
import { isRefusal, refuse, type Refusal } from "@/lib/kernel/refusal";
import { handInChange, tryChange } from "./actions";
import { useConfirmEffects } from "./confirm-effects";
import { useSign } from "./signer";

const notSigned = refuse("invalid", "not_signed", "Nothing was signed.");

/** What one admin signs alone stops something, so it can be signed even if its effects cannot be worked out. */
export const effectsOf = ({ text, alone }: Draft) =>
  alone ? tryChange(text).catch(() => undefined) : tryChange(text);

/**
 * Signs a draft and hands it in. If it would do anything that the person has not `seen`, they are shown that
 * first. The browser takes the digest of the change itself.
 */
export function useSignDraft() {
  const sign = useSign();
  const confirm = useConfirmEffects();
  const notePlace = usePlace();
  return async (draft: Draft, seen?: Effects): Promise<Signed | Refusal> => {
    const stillThere = notePlace();
    const effects = await effectsOf(draft);
    if (isRefusal(effects)) return effects;
    if (!stillThere() || (effects && !(await confirm(effects, seen, draft.alone)))) return notSigned;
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
  return async (draft: Draft | Refusal, seen?: Effects): Promise<Signed | Refusal> => {
    const stillThere = notePlace();
    const signed = isRefusal(draft) ? draft : await signDraft(draft, seen);
    if (isRefusal(signed)) return signed;
    if (signed.made || !stillThere()) router.refresh();
    else router.push(`/changes/${signed.id}`);
    return signed;
  };
}
