import { readAs, type PersonCaller } from "../../engine/caller";
import type { Gateway } from "../../engine/gateway";
import { takingTurns } from "../../engine/in-turns";
import { changeDefinition, readChange, type Change } from "../../kernel/all-changes";
import { isApproved } from "../../kernel/approvals/approval-request";
import { needsPeople } from "../../kernel/approvals/obligation";
import { checkAuthority, isReason } from "../../kernel/checks/authority";
import type { CheckedIntent } from "../../kernel/intents/normal-form";
import type { OpenIntent } from "../../kernel/intents/open-intent";
import { waitsForRate } from "../../kernel/intents/readiness";
import { canBeClosed, revalidate } from "../../kernel/intents/revalidate";
import { hasRole } from "../../kernel/lookup";
import { isUnscreened, waitsForScreening } from "../../kernel/payees/screening";
import { endingOfPlan } from "../../kernel/plans/end-plan";
import type { OpenPlan } from "../../kernel/plans/open-plan";
import { isRefusal, refuse, type Refusal } from "../../kernel/refusal";
import { copyForChange } from "../../kernel/signing/copy-state";
import { firstSignerOf, makeChange, maySign } from "../../kernel/signing/sign-change";
import type { RealmState } from "../../kernel/state";
import { freezeOn } from "../../kernel/stops/freeze-on";
import { describeOpen, openAmong, type Open, type OpenItems } from "../queue/open-items";
import { outliving } from "../standing-orders/running";

/** How many of each list are named. All that is released is named, since that is money going out. */
const NAMED = 200;

/** What a change would do to the work that is open now. */
export interface Effects {
  cancels: OpenItems;
  releases: OpenItems;
  /** What a freeze would keep waiting. */
  pauses: OpenItems;
  /** What it would have cancelled or paused, had that not been handed to a connector already. */
  inFlight: OpenItems;
  /** The standing orders that it bears on and does not stop. */
  keepsRunning: OpenItems;
  /** Whether it would freeze the realm, although it is no freeze. */
  freezesRealm: boolean;
  /** Whether the caller's signature would make it. */
  isLast: boolean;
}

type Prospect = "ends" | "frozen" | "waits" | "goes";

function needsNobody(state: RealmState, intent: OpenIntent, checked: CheckedIntent): boolean {
  if (waitsForRate(state, intent)) return false;
  if (!waitsForScreening(intent)) return isApproved(state, intent, checked);
  const getsScreened = state.checkService !== undefined || !isUnscreened(state, checked);
  return getsScreened && !needsPeople(intent.obligations.filter(({ code }) => code !== "unscreened"));
}

function prospectOfIntent(state: RealmState, intent: OpenIntent, time: number): Prospect {
  const checked = canBeClosed(intent) ? revalidate(state, intent, time) : checkAuthority(state, intent, time);
  if ("ground" in checked || isReason(checked)) return "ends";
  if (freezeOn(state, checked)) return "frozen";
  return needsNobody(state, intent, checked) ? "goes" : "waits";
}

const prospectOfPlan = (state: RealmState, plan: OpenPlan, time: number): Prospect =>
  endingOfPlan(state, plan, time) ? "ends" : "waits";

async function compare(before: RealmState, after: RealmState, time: number) {
  const lists = {
    cancels: [] as Open[],
    releases: [] as Open[],
    pauses: [] as Open[],
    inFlight: [] as Open[],
  };
  function sort(open: Open, was: Prospect, is: Prospect, isHandedOver: boolean) {
    if (was === is || was === "ends" || is === "waits") return;
    if (!isHandedOver)
      lists[({ ends: "cancels", frozen: "pauses", goes: "releases" } as const)[is]].push(open);
    else if (is !== "goes") lists.inFlight.push(open);
  }
  const giveWay = takingTurns();
  for (const [id, intent] of before.intents) {
    await giveWay();
    const is = prospectOfIntent(after, after.intents.get(id)!, time);
    sort(intent, prospectOfIntent(before, intent, time), is, !canBeClosed(intent));
  }
  for (const [id, plan] of before.plans)
    sort(plan, prospectOfPlan(before, plan, time), prospectOfPlan(after, after.plans.get(id)!, time), false);
  return lists;
}

/**
 * Makes the change on a copy of the state and compares the two, so that no kind of change needs its own account
 * of what it does. `text` is a draft's. A change that would be refused now gives that refusal.
 */
export async function effectsOfChange(
  gateway: Gateway,
  caller: PersonCaller,
  text: unknown,
): Promise<Effects | Refusal> {
  const { crypto, policy } = gateway;
  const giveWay = takingTurns();
  const read = await readAs(gateway, caller, "anyone", (state, person, time) => {
    const change: Change | Refusal = readChange(typeof text === "string" ? text : undefined);
    if (isRefusal(change)) return change;
    if (!maySign(state, person, change) && !hasRole(person, "auditor"))
      return refuse("forbidden", "wrong_role", "This needs the role admin");
    const id = crypto.digest(text as string);
    const fault = changeDefinition(change).check(state, change, { crypto, policy, time, id });
    if (fault) return fault;
    const first = firstSignerOf(state, id, time);
    const isLast = changeDefinition(change).alone ?? (first !== undefined && first !== person.id);
    const made = { id, index: state.size, time, signers: [person.id], crypto };
    // Somebody who only keeps the payee register may not read intents.
    return { change, made, isLast, before: copyForChange(state), mayRead: person.roles.length > 0 };
  });
  if (isRefusal(read)) return read;
  const { change, made, isLast, before, mayRead } = read;
  await giveWay();
  const after = copyForChange(before);
  await giveWay();
  makeChange(after, change, made);
  await giveWay();
  const lists = await compare(before, after, made.time);
  // This list is part of what is signed, and the realm holds both signatures to it.
  if (change.kind === "freeze.lift")
    lists.releases = openAmong(before, change.releases ?? []).filter(({ ending }) => !ending);

  const describe = (opens: Open[], most: number) => describeOpen(gateway, opens, mayRead ? most : 0);
  return {
    cancels: await describe(lists.cancels, NAMED),
    releases: await describe(lists.releases, Infinity),
    pauses: await describe(lists.pauses, 0),
    inFlight: await describe(lists.inFlight, NAMED),
    keepsRunning: await describe(outliving(before, after, made.time), NAMED),
    freezesRealm: change.kind !== "freeze.set" && after.freezes.has("realm") && !before.freezes.has("realm"),
    isLast,
  };
}
