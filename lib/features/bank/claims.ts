import { checkRole, type PersonCaller } from "../../engine/caller";
import type { Gateway } from "../../engine/gateway";
import type { Refusal } from "../../kernel/refusal";
import { ROLES } from "../../kernel/state";
import { personNames } from "../people/names";
import { viewOfLine, type LineView } from "./read-lines";

const MAX_CLAIMS = 200;

/** A line of an uploaded file about an intent whose outcome is open. `uploadedBy` is a name. */
export type Claim = LineView & { uploadedBy: string | undefined };

/** What uploaded files say of those of these intents that are still open. It is evidence, and settles nothing. */
export async function listClaims(
  gateway: Gateway,
  caller: PersonCaller,
  intents: string[],
): Promise<Claim[] | Refusal> {
  const fault = await checkRole(gateway, caller, ROLES);
  if (fault) return fault;
  const { store, id: realm } = gateway;
  const claimed = await gateway.read((state) => intents.filter((id) => state.intents.get(id)?.claimed));
  const rows = await store.db.bankLine.findMany({
    where: { realm, intent: { in: claimed } },
    orderBy: { sequence: "asc" },
    take: MAX_CLAIMS,
  });
  const files = await store.db.bankFile.findMany({
    where: { realm, digest: { in: rows.map(({ file }) => file) } },
  });
  const nameOf = await personNames(gateway);
  const claims = [];
  for (const row of rows) {
    const person = files.find(({ digest }) => digest === row.file)?.uploadedBy;
    claims.push({ ...(await viewOfLine(gateway, row)), uploadedBy: person ? nameOf(person) : undefined });
  }
  return claims;
}
