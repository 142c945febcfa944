// Everything that an agent or a person really signs goes through here, which tells the model of it.
import { softwareSigner } from "../adapters/keys/software-key";
import { scriptedAgent } from "../demo/scripted-agent";
import { issueGrant } from "../demo/set-up";
import { untilSent } from "../engine/dispatch/until-sent";
import { delegateGrant } from "../features/grants/delegate-grant";
import { authenticateAgent } from "../features/intents/agent-request";
import type { IntentView } from "../features/intents/intent-view";
import type { Action } from "../kernel/catalogue/action";
import type { Signer } from "../kernel/crypto/primitives";
import { GRANT_TYPE } from "../kernel/grants/delegate-grant";
import type { Terms } from "../kernel/grants/terms";
import { formatMoney } from "../kernel/money/money";
import { isRefusal, type Refusal } from "../kernel/refusal";
import { invoiceOf, type Arena } from "./arena";
import { ADMINS, APPROVERS, AUDITOR, FORBIDDEN, MODEL, NEEDS_TWO, OWNER } from "./furnish";
import type { Link, Person, Request, Stop } from "./model";

/** An agent with the grant that it cites. */
export interface Holder {
  agent: string;
  signer: Signer;
  grant: string;
  link: Link;
  stops: Stop[];
}

export interface Order {
  operation: string;
  from: string;
  payee: string;
  minor: number;
  currency: string;
  reference: string;
}

interface Asked {
  request: Request;
  answer: IntentView | Refusal;
}

export const amountOf = ({ minor, currency }: Pick<Order, "minor" | "currency">) =>
  formatMoney({ minor: BigInt(minor), currency });

export function actionOf({ operation, from, payee, reference, ...amount }: Order): Action {
  return { operation, params: { from, payee, amount: amountOf(amount), reference } };
}

export const statusOf = ({ answer }: Pick<Asked, "answer">) =>
  isRefusal(answer) ? answer.code : answer.status;
export const idOf = ({ answer }: Asked) => (answer as IntentView).id;
export const agentOf = ({ gateway }: Arena, holder: Holder) =>
  scriptedAgent(gateway, { ...holder, model: MODEL });

/** Two admins issue a grant, under `above` if that is given. */
export async function issue(arena: Arena, agent: string, terms: Terms, above?: Holder): Promise<Holder> {
  return {
    agent,
    signer: arena.keys(`agent ${agent}`),
    grant: await issueGrant(arena.cast, agent, terms, above?.grant),
    link: { parent: above?.link, holder: agent, terms, issuers: ADMINS, paid: [] },
    stops: above?.stops ?? [],
  };
}

/** A holder makes a sub-agent. Resolves to undefined if the gateway refuses. */
export async function delegate(arena: Arena, above: Holder, terms: Terms): Promise<Holder | undefined> {
  const signer = softwareSigner();
  const claims = { parent: above.grant, subAgent: { name: "Sub-agent", key: signer.publicKey }, terms };
  const signed = authenticateAgent(
    [arena.gateway],
    agentOf(arena, above).sign(GRANT_TYPE, claims),
    GRANT_TYPE,
  );
  const made = isRefusal(signed) ? signed : await delegateGrant(signed);
  if (isRefusal(made)) return undefined;
  // A link made from a grant that its maker does not hold confers nothing on anyone.
  const holder = above.link.holder === above.agent ? made.agent : "nobody";
  const link = { parent: above.link, holder, terms, issuers: [], paid: [] };
  return { agent: made.agent, signer, grant: made.id, link, stops: above.stops };
}

/** Notes that a holder means this order. An invoice that is asked for again stays one request. */
export function mean(arena: Arena, { agent, link, stops }: Holder, order: Order): Request {
  const invoice = invoiceOf(order.reference);
  const request = arena.requests.get(invoice) ?? {
    ...order,
    signer: agent,
    owner: OWNER,
    link,
    stops,
    payee: arena.payees.get(order.payee)!,
    rules: order.minor === FORBIDDEN ? "forbidden" : { approvals: order.minor === NEEDS_TWO ? 2 : 0 },
    approvers: new Set(),
  };
  arena.requests.set(invoice, request);
  return request;
}

export async function ask(arena: Arena, holder: Holder, order: Order, claims?: object): Promise<Asked> {
  const request = mean(arena, holder, order);
  return { request, answer: await agentOf(arena, holder).propose(actionOf(order), claims) };
}

export function personOf({ people }: Arena, id: string): Person {
  if (!people.has(id)) people.set(id, { id, approver: id !== AUDITOR });
  return people.get(id)!;
}

export function approve(arena: Arena, person: string, id: string, request: Request) {
  request.approvers.add(personOf(arena, person));
  return arena.cast.vote(person, id);
}

/** Has approvers sign in turn for as long as the intent is held. */
export async function approveFully(arena: Arena, id: string, request: Request): Promise<void> {
  for (const person of APPROVERS) {
    if (arena.gateway.peek().intents.get(id)?.status !== "held") return;
    await approve(arena, person, id, request);
  }
}

/** Resolves once the gateway's own executor has nothing under way. */
export const settle = ({ gateway }: Arena): Promise<void> => untilSent(gateway);
