import type { StoredEntry } from "../../adapters/store/entries";
import { isEntry, type Entry } from "../../kernel/all-commands";
import { attachedText } from "../../kernel/crypto/attachment";
import type { ReviewResult } from "../../kernel/oversight/panel";
import type { RealmState } from "../../kernel/state";

export interface VerdictView {
  reviewer: string;
  name: string;
  family: string;
  simulated: boolean;
  finding: ReviewResult;
  /** The reviewer's own words. */
  reason: string | undefined;
}

/** What came of the latest finished review among one intent's entries. */
export function verdictsIn({ oversight }: RealmState, entries: StoredEntry[]): VerdictView[] {
  const reasons = new Map<string, string | undefined>();
  let views: VerdictView[] = [];
  for (const { leaf, attachments } of entries) {
    const entry = JSON.parse(leaf) as Entry;
    if (isEntry(entry, "review.answer")) {
      const content = attachments?.[entry.command.note ?? ""];
      reasons.set(entry.command.reviewer, content && attachedText(content));
    }
    if (!isEntry(entry, "review.conclude")) continue;
    views = Object.entries(entry.outcome.verdicts).map(([reviewer, finding]) => {
      const { name, family, simulated } = oversight.reviewers.get(reviewer)!;
      return { reviewer, name, family, simulated, finding, reason: reasons.get(reviewer) };
    });
    reasons.clear();
  }
  return views;
}
