import { sameAccountOf } from "../../features/payees/same-account";
import { lineIdOf } from "../../kernel/batches/request";
import type { Params } from "../../kernel/catalogue/param";
import { canonical } from "../../kernel/crypto/canonical";
import { signJws } from "../../kernel/crypto/jws";
import { GRANT_TYPE } from "../../kernel/grants/delegate-grant";
import { intentIdOf, readAction } from "../../kernel/intents/envelope";
import type { Source } from "../../kernel/intents/proposal";
import { currentOperation } from "../../kernel/lookup";
import { orThrow } from "../../kernel/refusal";
import { CLEAN, factsOf } from "./facts";
import { OWN_ACCOUNT, type Bounds, type Order } from "./model/acts";
import { ANY_DIGEST, deed, eurosText, objectOf, short, type Deed, type Realm } from "./realm";
import { SEND, termsOf } from "./terms";

/** What an agent wants paid. */
export type Wish = Pick<Order, "euros" | "payee" | "reference" | "record" | "corrected" | "charge" | "day"> &
  Partial<Pick<Order, "checks" | "operation" | "requester" | "instalments">>;

export type Holder = Pick<Order, "agent" | "key" | "grant">;

/** Whoever holds this grant, with the key that they have now. */
export function holderOf({ log: { state } }: Realm, grant: string): Holder {
  const { agent } = state.grants.get(grant)!;
  return { agent, grant, key: state.agents.get(agent)!.kid };
}

export const newId = (realm: Realm) =>
  intentIdOf(realm.stage.crypto, realm.log.state, "", String(realm.serial++));

/** The signature of an envelope is checked at the door, so the kernel sees only whose key made it. */
export function envelopeOf({ time }: Realm, { key }: Holder) {
  const iat = Math.floor(time / 1000);
  return { envelope: ANY_DIGEST, exp: iat + 300, iat, kid: key };
}

export function orderOf(id: string, kind: Order["kind"], holder: Holder, wish: Wish): Order {
  return { id, kind, operation: SEND, checks: CLEAN, ...holder, ...wish };
}

function paramsOf({ log: { state } }: Realm, order: Order): Params {
  const { id, operation, euros, payee, reference = id, record, corrected, charge, day, instalments } = order;
  if (charge) return { charge: charge.spelling, amount: eurosText(euros) };
  const each = euros / (instalments ?? 1);
  // Where an operation takes a second amount, nearly all of the money goes there.
  const hasFee = "fee" in currentOperation(state, operation)!.definition.params && order.kind !== "step";
  return {
    amount: eurosText(hasFee ? 1 : each),
    reference,
    ...(hasFee && { fee: eurosText(each - 1) }),
    ...(record ? { original: record } : { from: OWN_ACCOUNT, payee: payee! }),
    ...(instalments && { every: "week", payments: instalments, startOn: "2030-06-03" }),
    ...(corrected && { iban: corrected }),
    ...(day && { executeOn: new Date(day).toISOString().slice(0, 10) }),
  };
}

function actionOf(realm: Realm, order: Order) {
  const asked = { operation: order.operation, params: paramsOf(realm, order) };
  return orThrow(readAction(realm.stage, realm.log.state, asked, order.id)).sealed;
}

/** For a repair, it is that of the payment whose invoice it pays. */
function sameAccountFor(realm: Realm, order: Order) {
  const { stage, log, model } = realm;
  const paying = order.record ? model.requests.get(model.requests.get(order.record)?.origin ?? "") : order;
  if (!paying) return undefined;
  const { definition } = currentOperation(log.state, paying.operation)!;
  return sameAccountOf(stage.tag, log.state, definition, paramsOf(realm, paying));
}

export function proposalOf(
  realm: Realm,
  order: Order,
  source: Source,
  action = actionOf(realm, order),
): Deed {
  const {
    id,
    kind,
    agent,
    grant,
    euros,
    payee,
    record,
    corrected,
    charge,
    reference,
    day,
    checks,
    requester,
  } = order;
  const particulars = [
    record && `on ${short(record)}`,
    payee && `to ${payee} for ${short(reference ?? id)}`,
    charge && `on ${charge.spelling}, said to be ${JSON.stringify(charge.said)}`,
    corrected && `to ${corrected}`,
    day && `on ${new Date(day).toISOString().slice(0, 10)}`,
    requester && `for ${requester}`,
    checks !== CLEAN && `(name: ${checks.name}, screening: ${checks.screening})`,
  ];
  return deed(
    `${agent.slice(0, 12)} asks for ${kind} ${short(id)}: ${euros} EUR ${particulars.filter(Boolean).join(" ")}`,
    {
      action,
      agent,
      case: order.hasCase ? { documents: 0, present: true } : undefined,
      facts: { ...factsOf(realm, order), sameAccount: sameAccountFor(realm, order) },
      grant,
      id,
      kind: "intent.propose",
      requesters: requester ? [requester] : undefined,
      source,
    },
    (outcome) => [
      { is: "asked", order: { ...order, reference: reference ?? id } },
      ...(outcome.status === "denied" && !outcome.grounds[0]!.code.endsWith("_frozen")
        ? [{ is: "denied", id } as const]
        : []),
    ],
  );
}

export function ask(realm: Realm, holder: Holder, wish: Wish, id = newId(realm)): Deed[] {
  const onRecord = wish.operation === "payments.refund" ? "refund" : "repair";
  const toPayee = wish.instalments ? "standing order" : wish.day ? "dated" : "payment";
  const order = orderOf(id, wish.charge ? "charge" : wish.record ? onRecord : toPayee, holder, wish);
  // The id is as good as a coin.
  return [
    proposalOf(realm, { ...order, hasCase: id < "c" }, { ...envelopeOf(realm, holder), kind: "envelope" }),
  ];
}

export function askBatch(
  realm: Realm,
  holder: Holder,
  wishes: Wish[],
  supplier?: string,
  id = newId(realm),
): Deed[] {
  const orders = wishes.map((wish, place) => ({
    ...orderOf(lineIdOf(realm.stage.crypto, id, place + 1), "line", holder, wish),
    group: id,
    supplier,
  }));
  const actions = orders.map((order) => actionOf(realm, order));
  const [lines, objects] = objectOf(realm, canonical(actions));
  const { agent, grant } = holder;
  const request = envelopeOf(realm, holder);
  return [
    deed(
      `${agent.slice(0, 12)} sends batch ${short(id)}${supplier ? `, which ${supplier} uploaded` : ""}`,
      {
        kind: "batch.submit",
        id,
        agent,
        grant,
        request,
        document: ANY_DIGEST,
        content: id,
        lines,
        suppliedBy: supplier,
      },
      undefined,
      objects,
    ),
    ...orders.map((order, place) =>
      proposalOf(realm, order, { kind: "batch", batch: id, line: place + 1 }, actions[place]),
    ),
  ];
}

export const withdraw = (id: string): Deed[] => [
  deed(`the agent withdraws ${short(id)}`, { kind: "intent.close", intent: id, by: "agent" }, () => [
    { is: "withdrawn", id },
  ]),
];

export function delegate(realm: Realm, holder: Holder, bounds: Bounds): Deed[] {
  const { stage, log } = realm;
  const { publicKey, kid: key } = stage.signerNamed("sub-agent");
  const { iat, exp } = envelopeOf(realm, holder);
  const { depth } = log.state.grants.get(holder.grant)!.terms;
  const claims = {
    iss: holder.agent,
    aud: log.state.identity!.origin,
    iat,
    exp,
    parent: holder.grant,
    subAgent: { name: "Sub-agent", key: publicKey },
    terms: termsOf(bounds, `Grant ${realm.serial++}`, Math.max(0, depth - 1)),
  };
  const [request, objects] = objectOf(
    realm,
    signJws(stage.crypto, stage.signerWith(holder.key), GRANT_TYPE, claims),
  );
  return [
    deed(
      `${holder.agent.slice(0, 12)} makes a sub-agent`,
      { kind: "grant.delegate", request },
      ({ grant, agent }) => [{ is: "delegated", grant, parent: holder.grant, agent, key, bounds }],
      objects,
    ),
  ];
}
