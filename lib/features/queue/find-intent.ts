import type { Intent } from "../../../prisma/generated/sqlite/client";
import { checkRole, type PersonCaller } from "../../engine/caller";
import type { Gateway } from "../../engine/gateway";
import { intentIdSchema } from "../../kernel/intents/proposal";
import { refuse, type Refusal } from "../../kernel/refusal";
import { ROLES } from "../../kernel/state";

/** An intent of the caller's realm, for anybody with a role. */
export async function findIntent(
  gateway: Gateway,
  caller: PersonCaller,
  input: unknown,
): Promise<Intent | Refusal> {
  const refused = await checkRole(gateway, caller, ROLES);
  if (refused) return refused;
  const id = intentIdSchema.safeParse(input).data;
  const row = id === undefined ? null : await gateway.store.db.intent.findUnique({ where: { id } });
  return row?.realm === gateway.id ? row : refuse("absent", "not_found", "There is no such intent");
}
