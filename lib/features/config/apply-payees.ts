import { z } from "zod";
import type { Gateway } from "../../engine/gateway";
import { versionReplaced } from "../../kernel/all-changes";
import { payeeTermsSchema } from "../../kernel/payees/payee-terms";
import { isRefusal, refuse, type Refusal } from "../../kernel/refusal";
import type { Author } from "../../kernel/state";
import { submitDraft } from "../changes/submit-draft";
import { comparePayeeList } from "../payees/payee-import";
import { MAX_PAYEES_A_CHANGE, termsOf } from "../payees/terms-of";
import { changesIn, type Outcome } from "./outcome";

export const payeeOptionsSchema = z.object({
  /** The list has every payee, so any other is blocked. */
  complete: z.boolean().default(false),
  check: z.boolean().default(false),
  /** How the list's new account numbers were confirmed. */
  verification: payeeTermsSchema.shape.verification.default("unverified"),
});

/** Drafts a payee list's difference from the register. A list with any problem drafts nothing. */
export async function applyPayees(
  gateway: Gateway,
  author: Author,
  file: Uint8Array<ArrayBuffer>,
  { complete, check, verification }: z.infer<typeof payeeOptionsSchema>,
): Promise<Outcome | Refusal> {
  const size = await gateway.read((state) => state.size);
  const { rows, problems, warnings, changed } = await comparePayeeList(gateway, {
    file,
    verification,
    groups: [],
  });
  if (problems.length > 0)
    return refuse("invalid", "invalid_file", problems.map(({ message }) => message).join("\n"));

  const state = await gateway.read((current) => current);
  const listed = new Set(rows.map(({ id }) => id));
  const gone = complete
    ? [...state.payees.values()].filter(({ id, blocked }) => !blocked && !listed.has(id))
    : [];
  const payees = [
    ...changed.map(({ terms }) => terms),
    ...gone.map((one) => ({ ...termsOf(one), blocked: true })),
  ];
  if (payees.length > MAX_PAYEES_A_CHANGE)
    return refuse(
      "too_large",
      "too_large",
      "At most 10,000 payees change at once. Leave out --complete first",
    );
  const change = { kind: "payees.set" as const, payees };
  const replaces = versionReplaced(state, change);
  if (replaces >= size)
    return refuse("conflict", "stale_change", "A payee changed meanwhile. Run this again");

  const blocked = rows.filter(({ id }) => state.payees.get(id)?.blocked);
  const notes = [
    ...warnings.map(({ message }) => message),
    ...blocked.map(({ row, id }) => `Row ${row}: the payee ${id} stays blocked. Unblock it in the console`),
  ];
  const changes = changesIn(change, state);
  if (check || payees.length === 0) return { changes, notes };
  const attachments = changed.map(({ attachment }) => attachment);
  const draft = await submitDraft(gateway, author, change, { attachments, replaces, topic: "payee list" });
  return isRefusal(draft) ? draft : { changes, notes, draft };
}
