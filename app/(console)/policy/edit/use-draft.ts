import { useEffect, useState } from "react";
import type { PolicyContent } from "@/lib/features/policy";
import { rebaseText } from "@/lib/features/policy/browser";
import { canonical } from "@/lib/kernel/crypto/canonical";
import { useDraftKey, type Draft, type Published } from "./kept-draft";

export const isSame = (left: object, right: object) => canonical(left) === canonical(right);

/** Both admins' changes together, or undefined if they changed the same thing. */
export function mergeOnto({ base, content }: Draft, theirs: PolicyContent): PolicyContent | undefined {
  const pick = <K extends "weights" | "cases">(key: K) => {
    if (isSame(content[key], base.content[key])) return theirs[key];
    return isSame(theirs[key], base.content[key]) || isSame(theirs[key], content[key])
      ? content[key]
      : undefined;
  };
  const [text, weights, cases] = [
    rebaseText(base.content.text, content.text, theirs.text),
    pick("weights"),
    pick("cases"),
  ];
  return text !== undefined && weights && cases ? { text, weights, cases } : undefined;
}

/** The draft is kept in this browser, so that a reload or an ended session loses nothing. */
export function useDraft(inForce: Published) {
  const key = useDraftKey();
  const fresh = (content = inForce.content): Draft => ({ base: inForce, content });
  const [draft, setDraft] = useState((): Draft => {
    const kept = JSON.parse(localStorage.getItem(key) ?? "null") as Draft | null;
    // A draft that the version in force already holds has been published.
    return kept && !isSame(mergeOnto(kept, inForce.content) ?? kept.content, inForce.content)
      ? kept
      : fresh();
  });

  useEffect(() => {
    try {
      if (isSame(draft.content, draft.base.content)) localStorage.removeItem(key);
      else localStorage.setItem(key, JSON.stringify(draft));
    } catch {
      // Storage is full, so the browser asks before the page is left.
      const warn = (event: Event) => event.preventDefault();
      addEventListener("beforeunload", warn);
      return () => removeEventListener("beforeunload", warn);
    }
  }, [key, draft]);

  return {
    ...draft,
    edit: (changes: Partial<PolicyContent>) =>
      setDraft((current) => ({ ...current, content: { ...current.content, ...changes } })),
    /** Starts again from the version in force. */
    restart: (content?: PolicyContent) => setDraft(fresh(content)),
  };
}
