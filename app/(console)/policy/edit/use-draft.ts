import { useEffect, useState } from "react";
import type { PolicyContent } from "@/lib/features/policy";
import { rebaseText } from "@/lib/features/policy/browser";
import { canonical } from "@/lib/kernel/crypto/canonical";
import { isRefusal } from "@/lib/kernel/refusal";
import { readPublishedSince } from "../actions";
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

const isWithin = (draft: Draft, published: PolicyContent) =>
  isSame(mergeOnto(draft, published) ?? draft.content, published);

/** What was published is no longer a change of the draft's, so it does not come back after a rollback. */
function withoutPublished(draft: Draft, versions: Published[]): Draft | undefined {
  const { base, content, proposed } = draft;
  if (versions.some((version) => isWithin(draft, version.content))) return undefined;
  const own = proposed && versions.find((version) => isWithin({ base, content: proposed }, version.content));
  return own ? { base: { version: own.version, content: proposed }, content } : draft;
}

/** The draft is kept in this browser, so that a reload or an ended session loses nothing. */
export function useDraft(inForce: Published) {
  const key = useDraftKey();
  const fresh = (content = inForce.content): Draft => ({ base: inForce, content });
  const [draft, setDraft] = useState((): Draft => {
    const kept = JSON.parse(localStorage.getItem(key) ?? "null") as Draft | null;
    // A draft that the version in force already holds has been published.
    return kept && !isWithin(kept, inForce.content) ? kept : fresh();
  });

  const since = draft.base.version;
  useEffect(() => {
    if (since === inForce.version) return;
    void readPublishedSince(since).then((versions) => {
      if (isRefusal(versions) || !versions[0]) return;
      const [latest] = versions;
      setDraft((current) =>
        current.base.version === since
          ? (withoutPublished(current, versions) ?? { base: latest, content: latest.content })
          : current,
      );
    });
  }, [since, inForce.version]);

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
    noteProposed: () => setDraft((current) => ({ ...current, proposed: current.content })),
    /** Starts again from the version in force. */
    restart: (content?: PolicyContent) => setDraft(fresh(content)),
  };
}
