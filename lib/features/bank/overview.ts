import { checkRole, readAs, type PersonCaller } from "../../engine/caller";
import type { Gateway } from "../../engine/gateway";
import { mayReconcile } from "../../kernel/bank/bank-file";
import { hasRole } from "../../kernel/lookup";
import { isRefusal, type Refusal } from "../../kernel/refusal";
import { ROLES } from "../../kernel/state";
import { accountName } from "../evidence/names";
import type { Page } from "../intents/list-intents";
import { personNames } from "../people/names";
import { refusedFiles } from "./refused-files";
import type { FileNotes } from "./line-text";

const PAGE_ROWS = 50;

/** What every page of reconciliation shows, and what the caller may do there. */
export async function readOverview(gateway: Gateway, caller: PersonCaller) {
  const { store, id: realm } = gateway;
  const seen = await readAs(gateway, caller, ROLES, (state, person) => ({
    mayReconcile: mayReconcile(person),
    isAdmin: hasRole(person, "admin"),
    owners: [...state.people.values()].filter(mayReconcile).map(({ id }) => id),
    accounts: [...state.accounts.values()],
    expectations: [...state.expectations.values()],
  }));
  if (isRefusal(seen)) return seen;
  const nameOf = await personNames(gateway);
  const accounts = [];
  for (const { id } of seen.accounts) accounts.push({ value: id, label: await accountName(gateway, id) });
  return {
    ...seen,
    nameOf,
    accounts,
    owners: seen.owners.map((value) => ({ value, label: nameOf(value) })),
    open: await store.db.bankLine.count({ where: { realm, open: true } }),
    unknown: await store.db.intent.count({ where: { realm, status: "unknown" } }),
    unimported: await refusedFiles(gateway),
  };
}

export type Overview = Exclude<Awaited<ReturnType<typeof readOverview>>, Refusal>;

interface FileView extends FileNotes {
  digest: string;
  time: number;
  format: string;
  uploadedBy: string | null;
}

function pageBefore<Row extends { entry: bigint }>(cursor: string | undefined) {
  return {
    entry: { lt: /^\d{1,15}$/.test(cursor ?? "") ? Number(cursor) : undefined },
    order: { orderBy: { entry: "desc" }, take: PAGE_ROWS + 1 } as const,
    nextOf: (rows: Row[]) => (rows.length > PAGE_ROWS ? String(rows[PAGE_ROWS - 1]!.entry) : null),
  };
}

export async function listFiles(
  gateway: Gateway,
  caller: PersonCaller,
  cursor?: string,
): Promise<Page<FileView> | Refusal> {
  const fault = await checkRole(gateway, caller, ROLES);
  if (fault) return fault;
  const { entry, order, nextOf } = pageBefore(cursor);
  const rows = await gateway.store.db.bankFile.findMany({ where: { realm: gateway.id, entry }, ...order });
  const items = rows.slice(0, PAGE_ROWS).map(({ digest, time, format, uploadedBy, notes }) => ({
    ...(JSON.parse(notes) as FileNotes),
    ...{ digest, time: Number(time), format, uploadedBy },
  }));
  return { items, next: nextOf(rows) };
}
