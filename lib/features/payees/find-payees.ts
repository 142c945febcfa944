import type { PersonCaller } from "../../engine/caller";
import type { Gateway } from "../../engine/gateway";
import { profileIn, type Profile } from "../../formats/entries/profile-schemas";
import { idSchema } from "../../kernel/catalogue/names";
import { foldText } from "../../kernel/catalogue/sealed-action";
import { isRefusal } from "../../kernel/refusal";
import type { Payee, RealmState } from "../../kernel/state";
import { readRegister } from "./keepers";

const PAGE_ROWS = 50;
/** Up to this many are asked for by id. More than that are dense enough to be found by reading on. */
const FEW = 500;
const SCAN_ROWS = 1000;

type PayeeRow = Payee & { profile: Profile<"payee"> };

/**
 * One page, in order of name, of the payees that `keep` accepts and whose id or name holds `q`. The cursor
 * is an id, so that no name appears in an address.
 */
export async function findPayees(
  gateway: Gateway,
  { q = "", cursor = "", keep }: { q?: string; cursor?: string; keep?: (payee: Payee) => boolean },
): Promise<{ rows: PayeeRow[]; next: string | undefined }> {
  const few = await gateway.read(({ payees }) => {
    const ids: string[] = [];
    for (const payee of payees.values())
      if ((keep?.(payee) ?? true) && ids.push(payee.id) > FEW) return undefined;
    return ids;
  });
  const take = keep ? SCAN_ROWS : PAGE_ROWS + 1;
  const found: PayeeRow[] = [];
  const { profile } = gateway.store.db;
  const where = { realm: gateway.id, kind: "payee", current: true };
  const first = idSchema.safeParse(cursor).success
    ? await profile.findFirst({ where: { ...where, id: cursor } })
    : null;
  let from = { search: first?.search ?? "", passed: { lt: first?.id ?? "" } as object };
  while (found.length <= PAGE_ROWS) {
    const rows = await profile.findMany({
      where: {
        ...where,
        id: { in: few },
        search: { gte: from.search, contains: foldText(q) },
        NOT: { search: from.search, id: from.passed },
      },
      select: { id: true, search: true, content: true },
      orderBy: [{ search: "asc" }, { id: "asc" }],
      take,
    });
    await gateway.read(({ payees }) => {
      for (const { id, content } of rows) {
        const payee = payees.get(id);
        if (payee && (keep?.(payee) ?? true)) found.push({ ...payee, profile: profileIn<"payee">(content) });
      }
    });
    if (rows.length < take) break;
    const { search, id } = rows.at(-1)!;
    from = { search, passed: { lte: id } };
  }
  return { rows: found.slice(0, PAGE_ROWS), next: found[PAGE_ROWS]?.id };
}

const knownGroups = new WeakMap<RealmState["payees"], { changedAt: number; groups: string[] }>();

/** It takes a pass over the register, so the answer is kept until the realm next changes. */
export function payeeGroupsOf({ payees, changedAt }: RealmState): string[] {
  if (knownGroups.get(payees)?.changedAt !== changedAt) {
    const groups = new Set<string>();
    for (const payee of payees.values()) for (const group of payee.groups) groups.add(group);
    knownGroups.set(payees, { changedAt, groups: [...groups].sort() });
  }
  return knownGroups.get(payees)!.groups;
}

interface RegisterFilter {
  q?: string;
  cursor?: string;
  group?: string;
  /** `blocked`, or a way of verifying. */
  standing?: string;
}

export async function listRegister(
  gateway: Gateway,
  caller: PersonCaller,
  { group, standing, ...page }: RegisterFilter,
) {
  const register = await readRegister(gateway, caller, (state, mayEdit) => ({
    total: state.payees.size,
    groups: payeeGroupsOf(state),
    mayEdit,
  }));
  if (isRefusal(register)) return register;
  const keep = ({ groups, blocked, verification }: Payee) =>
    (!group || groups.includes(group)) &&
    (!standing || (standing === "blocked" ? blocked : verification === standing));
  return {
    ...register,
    ...(await findPayees(gateway, { ...page, keep: group || standing ? keep : undefined })),
  };
}
