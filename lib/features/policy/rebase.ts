import { applyPatch, structuredPatch } from "diff";

/** Makes one admin's edits again on the text that another has since published. Undefined where they touch the same lines. */
export function rebaseText(base: string, mine: string, theirs: string): string | undefined {
  if (mine === theirs || base === theirs) return mine;
  const patch = structuredPatch("", "", base, mine, "", "", { context: 3, maxEditLength: 2000 });
  const merged = patch && applyPatch(theirs, patch);
  return typeof merged === "string" ? merged : undefined;
}
