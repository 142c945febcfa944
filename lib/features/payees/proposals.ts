import type { PersonCaller } from "../../engine/caller";
import type { Gateway } from "../../engine/gateway";
import type { Params } from "../../kernel/catalogue/param";
import { intentIdSchema } from "../../kernel/intents/proposal";
import { isRefusal, parseWith, refuse, type Refusal } from "../../kernel/refusal";
import { checkKeeper, readRegister } from "./keepers";
import { proposedPayee, type ProposedPayee } from "./register-connector";

export const PROPOSALS_SHOWN = 20;

export interface PayeeProposal {
  intent: string;
  time: number;
  agent: string;
  payee: ProposedPayee;
  /** Whether a registered payee has the proposed id. */
  idTaken: boolean;
}

/** The oldest that nobody has dismissed, and whose account has not been registered since. */
export async function listProposals(
  gateway: Gateway,
  caller: PersonCaller,
): Promise<PayeeProposal[] | Refusal> {
  const fault = await readRegister(gateway, caller, () => undefined);
  if (fault) return fault;
  const rows = await gateway.store.db.$queryRaw<
    { id: string; time: bigint; agent: string; params: string }[]
  >`
    SELECT i."id", p."time", i."agent", i."params" FROM "PayeeProposal" p JOIN "Intent" i ON i."id" = p."intent"
    WHERE p."realm" = ${gateway.id} AND p."open" = TRUE AND i."params" <> '{}' AND NOT EXISTS (
      SELECT 1 FROM "PayeeVersion" v WHERE v."realm" = p."realm" AND v."account" = p."account" AND v."time" >= p."time")
    ORDER BY p."time" LIMIT ${PROPOSALS_SHOWN}`;
  return gateway.read(({ agents, payees }) =>
    rows.flatMap(({ id, time, agent, params }) => {
      const payee = proposedPayee(JSON.parse(params) as Params);
      if (isRefusal(payee)) return [];
      // A sub-agent names itself, so the proposal goes by the enrolled agent's name.
      const { name } = agents.get(agents.get(agent)!.root)!;
      return [{ intent: id, time: Number(time), agent: name, payee, idTaken: payees.has(payee.id) }];
    }),
  );
}

export async function dismissProposal(
  gateway: Gateway,
  caller: PersonCaller,
  input: unknown,
): Promise<Refusal | undefined> {
  const intent = (await checkKeeper(gateway, caller)) ?? parseWith(intentIdSchema, input);
  if (isRefusal(intent)) return intent;
  const { count } = await gateway.store.write(({ db }) =>
    db.payeeProposal.updateMany({ where: { realm: gateway.id, intent }, data: { open: false } }),
  );
  return count > 0 ? undefined : refuse("absent", "not_found", "There is no such proposal");
}
