import { readEntry } from "../../adapters/store/entries";
import type { Gateway } from "../../engine/gateway";
import { profileIn } from "../../formats/entries/profile-schemas";
import { accountKey } from "../../kernel/catalogue/bank-account";
import type { ProfileRef } from "../../kernel/change";
import { profileAt } from "../payees/profile-at";

type Edit = "registers" | "renumbers" | "blocks" | "unblocks" | "edits";

export type EditOf = (target: ProfileRef & { kind: "account" | "payee"; blocked?: boolean }) => Promise<Edit>;

/** The gravest thing that the change signed in `entry` does to an account or a payee, as that stood just before. */
export function editsFor(gateway: Gateway, entry: number): EditOf {
  const { db } = gateway.store;
  return async ({ kind, id, digest, blocked }) => {
    const was = await profileAt(gateway, kind, id, entry - 1);
    const where = { realm: gateway.id, payee: id, entry: { lt: entry } };
    const terms =
      kind === "payee" ? await db.payeeVersion.findFirst({ where, orderBy: { entry: "desc" } }) : null;
    if (!was && !terms) return "registers";
    const is = (await readEntry(db, gateway.id, entry))?.attachments?.[digest];
    const numberIn = (content: string) => accountKey(profileIn<"account">(content).account);
    if (was && is && numberIn(was) !== numberIn(is)) return "renumbers";
    if (terms && terms.blocked !== blocked) return blocked ? "blocks" : "unblocks";
    return "edits";
  };
}
