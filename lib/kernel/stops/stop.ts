import { z } from "zod";
import { fillsASeat } from "../approvals/approval-request";
import { voteDigest } from "../approvals/ballot";
import { batchOf } from "../batches/lines";
import { digestSchema } from "../catalogue/names";
import { defineCommand } from "../command";
import type { Contents } from "../crypto/attachment";
import { readJson } from "../crypto/json";
import type { Primitives } from "../crypto/primitives";
import { delayMsOf } from "../intents/delay";
import type { OpenIntent } from "../intents/open-intent";
import { intentIdSchema } from "../intents/proposal";
import { canBeClosed } from "../intents/revalidate";
import type { OpenPlan } from "../plans/open-plan";
import { isRefusal, parseWith, refuse, type Refusal } from "../refusal";
import { personSignatureSchema } from "../signing/signature";
import { consumeSignature, signerOf } from "../signing/signers";
import { stopStandingOrder, type StandingOrder } from "../standing-orders/standing-order";
import type { Person, RealmState } from "../state";

const ids = z
  .array(intentIdSchema)
  .max(100_000, "One stop names at most 100,000 items of a kind")
  .default([]);

/** What one stop names. A batch or a plan covers every intent of its that is still open, and an intent covers the standing order that it made. */
export const stopItemsSchema = z.strictObject({ intents: ids, batches: ids, plans: ids });

export type StopItems = z.infer<typeof stopItemsSchema>;

/** `note` is the digest of the attachment that holds the reason. */
export const stopSubject = (crypto: Pick<Primitives, "digest">, items: StopItems, note: string) =>
  voteDigest(crypto, items, note);

function mayStop(state: RealmState, person: Person, time: number, intent?: OpenIntent): boolean {
  if (person.roles.includes("admin")) return true;
  if (!person.roles.includes("approver")) return false;
  if (intent && delayMsOf(intent) > 0) return true;
  const { approvals = [], chased } = (intent && batchOf(state, intent.proposal)) ?? intent ?? {};
  if (approvals.some((approval) => approval.person === person.id)) return true;
  return fillsASeat(state, { obligations: intent?.obligations ?? [], chased }, person, time);
}

/** Which of the items this person's stop would reach now, and which are not theirs to stop. */
export function reachOfStop(state: RealmState, items: StopItems, person: Person, time: number) {
  const [named, groups] = [new Set(items.intents), new Set([...items.batches, ...items.plans])];
  const reach = {
    intents: [] as OpenIntent[],
    plans: [] as OpenPlan[],
    standingOrders: [] as StandingOrder[],
    barred: [] as string[],
  };
  for (const [id, intent] of state.intents) {
    if (intent.ending || !(named.has(id) || groups.has(intent.provenance.group ?? ""))) continue;
    // Whoever may stop a plan stops the step that it is waiting at.
    const stopsPlan =
      intent.provenance.isProved && groups.has(intent.provenance.group!) && mayStop(state, person, time);
    if (stopsPlan || mayStop(state, person, time, intent)) reach.intents.push(intent);
    else reach.barred.push(id);
  }
  for (const id of new Set(items.plans)) {
    const plan = state.plans.get(id);
    if (!plan || plan.ending) continue;
    if (mayStop(state, person, time, state.intents.get(plan.intent ?? "")) || mayStop(state, person, time))
      reach.plans.push(plan);
    else reach.barred.push(id);
  }
  for (const id of named) {
    const order = state.standingOrders.get(id);
    if (!order || order.stopped) continue;
    const isEligible =
      person.roles.includes("approver") &&
      (order.approvers.includes(person.id) ||
        fillsASeat(state, { obligations: order.obligations, chased: undefined }, person, time));
    if (isEligible || person.roles.includes("admin")) reach.standingOrders.push(order);
    else reach.barred.push(id);
  }
  return reach;
}

function itemsIn(objects: Contents | undefined, digest: string): StopItems | Refusal {
  const json = readJson(objects?.[digest] ?? "");
  return isRefusal(json) ? json : parseWith(stopItemsSchema, json.value);
}

interface Outcome {
  intents: number;
  plans: number;
  standingOrders?: number | undefined;
  /** Already with a connector. They may still execute, but are not sent again. */
  inFlight: number;
  barred: number;
}

/** One person ends whatever has not been handed over. What has left meanwhile does not keep the rest from stopping. */
export const stop = defineCommand({
  schema: z.strictObject({
    kind: z.literal("stop"),
    /** The digest of the object that lists the items. */
    items: digestSchema,
    note: digestSchema,
    signature: personSignatureSchema,
  }),
  since: 2,
  type: "stop.signed",
  attachments: ({ note }) => [note],
  decide(state, command, context): Outcome | Refusal {
    const items = itemsIn(context.objects, command.items);
    if (isRefusal(items)) return items;
    const claim = { kind: "stop", subject: stopSubject(context.crypto, items, command.note), replaces: 0 };
    const person = signerOf(state, claim, command.signature, context);
    if (isRefusal(person)) return person;
    const { intents, plans, standingOrders, barred } = reachOfStop(state, items, person, context.time);
    if (intents.length + plans.length + standingOrders.length === 0) {
      return barred.length > 0
        ? refuse(
            "forbidden",
            "not_eligible",
            "Only an admin, or an approver who could decide this, can stop it",
          )
        : refuse("conflict", "nothing_to_stop", "All of this has already been sent or has ended");
    }
    const stopped = intents.filter(canBeClosed).length;
    return {
      intents: stopped,
      plans: plans.length,
      standingOrders: standingOrders.length || undefined,
      inFlight: intents.length - stopped,
      barred: barred.length,
    };
  },
  apply(state, { command: { items, signature }, index, time }, { objects }) {
    consumeSignature(state, signature, time);
    const person = state.people.get(signature.person)!;
    const { intents, plans, standingOrders } = reachOfStop(
      state,
      itemsIn(objects, items) as StopItems,
      person,
      time,
    );
    for (const order of standingOrders) stopStandingOrder(order, index, time);
    for (const stopped of [...intents, ...plans])
      stopped.ending = { status: "cancelled", ground: { code: "stopped", entry: index } };
  },
});
