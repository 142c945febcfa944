import type { Gateway } from "../../engine/gateway";
import { actionContentOf } from "../../engine/order";
import { repeat, type Service } from "../../engine/repeat";
import { sealPayee } from "../../formats/entries/profiles";
import type { Action } from "../../kernel/catalogue/action";
import { paramOfType } from "../../kernel/catalogue/operation";
import type { Params } from "../../kernel/catalogue/param";
import { attachedText } from "../../kernel/crypto/attachment";
import type { OpenIntent } from "../../kernel/intents/open-intent";
import type { Facts } from "../../kernel/intents/proposal";
import { isFinal } from "../../kernel/intents/status";
import { currentOperation, operationOf } from "../../kernel/lookup";
import { isRefusal } from "../../kernel/refusal";
import type { Payee } from "../../kernel/state";
import { checkPayeeAfresh } from "../intents/facts";
import { proposedPayee } from "../payees/register-connector";
import { sameAccountOf } from "../payees/same-account";

const PROPOSAL_MS = 30 * 86_400_000;

/** The agent's own proposal, still undecided, of the unregistered payee that an action names. */
export async function proposalOfPayee(
  gateway: Gateway,
  agent: string,
  action: Action,
): Promise<Facts | undefined> {
  const { store, id: realm } = gateway;
  const state = gateway.peek();
  const id = action.params[paramOfType(currentOperation(state, action.operation)!.definition, "payee") ?? ""];
  if (typeof id !== "string" || state.payees.has(id)) return undefined;
  const { tag } = await gateway.sealer();
  const idTag = tag(id);
  const held = [...state.intents.values()].findLast(
    ({ proposal }) =>
      proposal.agent === agent &&
      proposal.action.params.id === idTag &&
      state.connectors.get(operationOf(state, proposal.action).connector)?.type === "register",
  );
  const rows = held
    ? await store.db.intent.findMany({ where: { id: held.proposal.id } })
    : await store.db.$queryRaw<{ id: string; params: string }[]>`
        SELECT i."id", i."params" FROM "PayeeProposal" p CROSS JOIN "Intent" i
        WHERE i."id" = p."intent" AND p."realm" = ${realm} AND p."open" = TRUE AND p."time" > ${gateway.now() - PROPOSAL_MS}
        AND i."agent" = ${agent} AND i."params" LIKE ${`%"id":"${id}"%`} ORDER BY p."time" DESC LIMIT 10`;
  for (const row of rows) {
    const payee = proposedPayee(JSON.parse(row.params) as Params);
    if (!isRefusal(payee) && payee.id === id)
      return { proposedPayee: { id, intent: row.id, account: sealPayee(tag, payee).account } };
  }
  return undefined;
}

async function isTurnedDown({ store: { db } }: Gateway, intent: string): Promise<boolean> {
  const { status } = await db.intent.findUniqueOrThrow({ where: { id: intent }, select: { status: true } });
  if (status !== "executed") return isFinal(status);
  return (await db.payeeProposal.count({ where: { intent, open: false } })) > 0;
}

async function factsOnceRegistered(gateway: Gateway, intent: OpenIntent, { details }: Payee) {
  const operation = operationOf(gateway.peek(), intent.proposal.action);
  const payee = await checkPayeeAfresh(gateway, gateway.connector(operation.connector), details);
  const content = await actionContentOf(gateway, intent);
  if (content === undefined) return { payee };
  const { params } = JSON.parse(attachedText(content)) as Action;
  return {
    payee,
    sameAccount: sameAccountOf((await gateway.sealer()).tag, gateway.peek(), operation, params),
  };
}

/** Decides the payments whose proposed payee has been registered or turned down. */
export async function resumeAwaiting(gateway: Gateway): Promise<void> {
  const awaiting = [...gateway.peek().intents.values()].filter(
    ({ proposal }) => proposal.facts?.proposedPayee,
  );
  for (const intent of awaiting) {
    const { proposal } = intent;
    const state = gateway.peek();
    const proposed = proposal.facts!.proposedPayee!;
    const registered = state.payees.get(proposed.id);
    if (!registered && !(await isTurnedDown(gateway, proposed.intent))) continue;
    const facts = registered && (await factsOnceRegistered(gateway, intent, registered));
    await gateway.submit({ command: { kind: "intent.resume", intent: proposal.id, ...facts } });
  }
}

export const startAwaitingPayees = (gateway: Gateway): Service =>
  repeat(gateway.log, 2000, () => resumeAwaiting(gateway));
