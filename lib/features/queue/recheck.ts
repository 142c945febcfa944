import { dueFor } from "../../engine/due";
import { needsFreshChecks } from "../../engine/follow-ups";
import type { Gateway } from "../../engine/gateway";
import { inTurns } from "../../engine/in-turns";
import { orderOf } from "../../engine/order";
import { repeat, type Service } from "../../engine/repeat";
import { contentsOf } from "../../kernel/crypto/attachment";
import { canonical } from "../../kernel/crypto/canonical";
import { haltOf } from "../../kernel/evidence/halt";
import type { OpenIntent } from "../../kernel/intents/open-intent";
import { mayBeReady } from "../../kernel/intents/readiness";
import { checkedDetailsOf, NOTHING_NEW } from "../../kernel/intents/recheck-payee";
import { canBeMintedAgain } from "../../kernel/intents/revalidate";
import { isWaiting } from "../../kernel/intents/status";
import { operationOf } from "../../kernel/lookup";
import { waitsForScreening } from "../../kernel/payees/screening";
import { isRefusal, refuse, type Refusal } from "../../kernel/refusal";
import type { RealmState } from "../../kernel/state";
import { checkPayeeAfresh } from "../intents/facts";
import { lookUpRecord } from "../records/look-up";

const RECHECK_EVERY_MS = 15_000;
const RELEASE_EVERY_MS = 2000;

const down = refuse(
  "unavailable",
  "checks_unavailable",
  "The payee's name check or screening is not answering, so nothing was approved. Try again shortly",
);
const changed = refuse(
  "conflict",
  "checks_changed",
  "The payee's name check or screening has given a new answer, so nothing was approved. Look at it again",
);

const recordDown = {
  ...down,
  message: "The record could not be read again, so nothing was approved. Try again shortly",
};
const recordChanged = {
  ...changed,
  message: "The record has changed, so nothing was approved. Look at it again",
};

type Choice = (state: RealmState, time: number) => (OpenIntent | undefined)[];

async function recheckRecord(gateway: Gateway, intent: OpenIntent, unanswering: Set<string>) {
  const { id, facts } = intent.proposal;
  const order = await orderOf(gateway, intent).catch(() => undefined);
  if (!order) return recordDown;
  const { lookUp, attachments } = await lookUpRecord(
    gateway,
    order.operation,
    order.action.params,
    unanswering,
  );
  if (lookUp?.down) return recordDown;
  if (lookUp && canonical(lookUp.values) === canonical(facts!.lookUp!.values ?? null)) return undefined;
  const logged = await gateway.submit({
    command: { kind: "intent.recheck", intent: id, lookUp: lookUp ?? null },
    attachments: contentsOf(...attachments),
  });
  return isRefusal(logged) && logged.code !== NOTHING_NEW ? logged : recordChanged;
}

/** Asks about the records and payees of waiting intents again, and logs any new answer. No fault means as before. */
async function recheckEach(gateway: Gateway, choose: Choice) {
  const waiting = await gateway.read((state, time) =>
    choose(state, time).flatMap((intent) => {
      if (!intent || !(isWaiting(intent.status) || canBeMintedAgain(state, intent))) return [];
      const { id, action, facts } = intent.proposal;
      const details = checkedDetailsOf(intent);
      if (!details && !facts?.lookUp) return [];
      return { id, intent, details, connector: operationOf(state, action).connector, before: facts?.payee };
    }),
  );
  const answers = new Map<string, ReturnType<typeof checkPayeeAfresh>>();
  const unanswering = new Set<string>();
  const sourcesDown = new Set<string>();
  const faults = await inTurns(waiting, async ({ id, intent, details, connector, before }) => {
    const ofRecord = intent.proposal.facts?.lookUp && (await recheckRecord(gateway, intent, sourcesDown));
    if (ofRecord || !details) return ofRecord;
    const key = `${connector} ${details}`;
    // One time-out is enough: waiting for each payee's in turn could take minutes.
    if (!answers.has(key) && unanswering.has(connector)) return down;
    if (!answers.has(key))
      answers.set(key, checkPayeeAfresh(gateway, gateway.connector(connector), details, intent));
    const payee = await answers.get(key)!;
    if (payee.down) unanswering.add(connector);
    if (payee.down) return down;
    if (canonical(payee) === canonical(before ?? null)) return undefined;
    const logged = await gateway.submit({ command: { kind: "intent.recheck", intent: id, payee } });
    return isRefusal(logged) && logged.code !== NOTHING_NEW ? logged : changed;
  });
  return waiting.map(({ id }, position) => ({ id, fault: faults[position] }));
}

/** Refuses unless the checks of every chosen intent's payee say what they said before. */
export async function recheckPayees(gateway: Gateway, choose: Choice): Promise<Refusal | undefined> {
  return (await recheckEach(gateway, choose)).find(({ fault }) => fault)?.fault;
}

/** For intents that waited long for their connector. Gives those whose checks are down, or now say something else. */
export async function recheckBeforeSending(gateway: Gateway, ids: string[]): Promise<string[]> {
  const checked = await recheckEach(gateway, ({ intents }) => ids.map((id) => intents.get(id)));
  return checked.filter(({ fault }) => fault).map(({ id }) => id);
}

/** Asks again about those whose checks were down, or that waited for a check service to be set. */
export async function runRechecks(gateway: Gateway): Promise<void> {
  await recheckEach(gateway, ({ intents, checkService }) =>
    [...intents.values()].filter(
      (intent) =>
        intent.proposal.facts?.payee?.down ||
        intent.proposal.facts?.lookUp?.down ||
        (checkService && waitsForScreening(intent)),
    ),
  );
}

/** Releases the intents that are ready but for fresh checks. One whose checks are down keeps its votes, and waits. */
export async function runReleases(gateway: Gateway): Promise<void> {
  const checked = await recheckEach(gateway, (state, time) =>
    haltOf(state, time)
      ? []
      : [...state.intents.values()].filter(
          (intent) =>
            mayBeReady(intent, time) &&
            needsFreshChecks(intent, time) &&
            dueFor(state, intent, time)?.kind === "token.mint",
        ),
  );
  await gateway.submitAll(
    checked.flatMap(({ id, fault }) => (fault ? [] : { command: { kind: "token.mint", intent: id } })),
  );
}

export const startRechecks = (gateway: Gateway): Service =>
  repeat(gateway.log, RECHECK_EVERY_MS, () => runRechecks(gateway));

export const startReleases = (gateway: Gateway): Service =>
  repeat(gateway.log, RELEASE_EVERY_MS, () => runReleases(gateway));
