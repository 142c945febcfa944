import type { AgentCaller } from "../../engine/caller";
import type { Gateway } from "../../engine/gateway";
import { isEntry, type Entry } from "../../kernel/all-commands";
import { permissionFor } from "../../kernel/grants/terms";
import type { Ruling } from "../../kernel/intents/open-intent";

function namesOtherPayees(entry: Entry) {
  if (isEntry(entry, "intent.propose")) return entry.command.facts?.sameAccount !== undefined;
  return isEntry(entry, "intent.resume") && entry.command.sameAccount !== undefined;
}

/**
 * Whether an entry of an agent's own intent holds what its grant may not cover: the intent that a duplicate
 * repeats, the other payees with an account, or figures about payments that others made to its counterparty.
 */
export async function tellsOfOthers(gateway: Gateway, { agent }: AgentCaller, entry: Entry) {
  if (namesOtherPayees(entry)) return true;
  const { findings } = entry.outcome as Partial<Ruling>;
  if (!findings) return false;
  const { intent: intents } = gateway.store.db;
  const existsOther = async (where: object) =>
    (await intents.findFirst({ where: { ...where, agent: { not: agent } }, select: { id: true } })) !== null;
  const repeated = [findings.twin, findings.repeats].filter((id) => id !== undefined);
  if (repeated.length > 0 && (await existsOther({ id: { in: repeated } }))) return true;

  const { realm, grant, operation, payee } = await intents.findUniqueOrThrow({
    where: { id: entry.intent! },
  });
  // The beneficiary of a refund or a repair may be a payee that the grant does not name.
  if (payee === null) return Boolean(findings.payments) || findings.approvedBefore !== undefined;
  const terms = await gateway.read(({ grants }) => grants.get(grant)?.terms);
  if (terms && permissionFor(terms, operation)?.accounts === "any") return false;
  return existsOther({ realm, payee, entry: { lt: entry.index } });
}
