import type { Gateway } from "../../engine/gateway";
import { profileIn, type ProfileKind } from "../../formats/entries/profile-schemas";
import { isPlanRead } from "../../kernel/catalogue/operation";
import type { Terms } from "../../kernel/grants/terms";
import { currentOperations } from "../../kernel/lookup";

export const OVERSEERS = ["admin", "auditor"] as const;

/** From id to name. An id that is missing has had its name erased, or was never registered. */
export type NameMap = Map<string, string>;

/** Above this, reading every row is quicker than naming each, and stays under the limit on parameters. */
const MAX_IDS = 500;

export async function profileNames(gateway: Gateway, kind: ProfileKind, ids?: string[]): Promise<NameMap> {
  const wanted = ids && [...new Set(ids)];
  const rows = await gateway.store.db.profile.findMany({
    where: {
      realm: gateway.id,
      kind,
      current: true,
      id: wanted && wanted.length <= MAX_IDS ? { in: wanted } : undefined,
    },
    select: { id: true, content: true },
    orderBy: { id: "asc" },
  });
  return new Map(rows.map(({ id, content }) => [id, profileIn(content).name]));
}

export type TermNames = Record<"accounts" | "payees" | "operations", NameMap> & { planReads: Set<string> };

/** What people call the things that these terms mention. */
export async function termNames(gateway: Gateway, terms: (Terms | undefined)[]): Promise<TermNames> {
  const permissions = terms.flatMap((each) => each?.permissions ?? []);
  const listed = (key: "accounts" | "payees") =>
    permissions.flatMap((permission) => (Array.isArray(permission[key]) ? permission[key] : []));
  const operations = currentOperations(gateway.peek());
  return {
    accounts: await profileNames(gateway, "account", listed("accounts")),
    payees: await profileNames(gateway, "payee", listed("payees")),
    planReads: new Set(operations.filter(isPlanRead).map(({ name }) => name)),
    operations: new Map(operations.map(({ name, title }) => [name, title])),
  };
}
