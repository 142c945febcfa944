import { askBatch, withdraw } from "./agents";
import { accept, answer, bookPayment, credit, putOff, recall, report } from "./bank";
import * as drafts from "./changes";
import { chargeRefund, lookUpAgain } from "./charges";
import { markAccount, setOwnAccount } from "./circumstances";
import { DAY_MS } from "./model/acts";
import { mint } from "./operator";
import { stop } from "./people";
import { askPlan } from "./plans";
import { CHARGE_REFUND, SEND } from "./terms";
import { callTool, giveTools, pinTool } from "./tools";
import {
  acme,
  adaSigns,
  approves,
  asks,
  asksForTask,
  bothSign,
  clerk,
  FIRST,
  liftsAsProposed,
  listsBill,
  nextDay,
  paysAStep,
  refund,
  refundsCharge,
  repair,
  reviewers,
  runs,
  SECOND,
  sends,
  TOMORROW,
  usesUpTheDay,
  type Cue,
} from "./cues";

export interface Scene {
  /** Played first, in this order. */
  opening: Cue[];
  /** Played in every order, each at most once. */
  cues: Cue[];
}

export const SCENES: Record<string, Scene> = {
  "a dated payment": {
    opening: [asks(FIRST, acme(60, TOMORROW))],
    cues: [
      adaSigns(drafts.suspendAgent("clerk")),
      bothSign(() => drafts.reinstateAgent("clerk")),
      nextDay,
      bothSign((realm) => drafts.setAgent(realm, "clerk", "eva", "a new key")),
      (realm) => stop(realm, "dev", { intents: [FIRST] }),
    ],
  },
  "a freeze": {
    opening: [asks(FIRST, acme(400))],
    cues: [
      approves("dev", FIRST),
      adaSigns(drafts.freeze("realm")),
      (realm) => drafts.sign(realm, ["ada"], drafts.lift(realm, "realm")),
      liftsAsProposed,
      (realm) => ["ben", "cy"].flatMap((id) => drafts.sign(realm, ["ada"], drafts.suspend(id))),
    ],
  },
  "an approval that lapses in a freeze": {
    opening: [
      usesUpTheDay,
      sends,
      asks(FIRST, acme(60)),
      approves("dev", FIRST),
      () => [mint(FIRST)],
      adaSigns(drafts.freeze("realm")),
    ],
    cues: [
      adaSigns(drafts.suspend("dev")),
      nextDay,
      (realm) => void (realm.time += DAY_MS / 2),
      bothSign((realm) => drafts.lift(realm, "realm")),
    ],
  },
  "two halves": {
    opening: [
      asks(FIRST, acme(400)),
      (realm) => askBatch(realm, clerk(realm), [acme(200), acme(200)], "fay", SECOND),
    ],
    cues: [
      approves("dev", FIRST),
      approves("dev", SECOND),
      approves("fay", SECOND),
      approves("cleo", SECOND),
      bothSign(() => drafts.publish({ twoAbove: 500 })),
    ],
  },
  "a large batch": {
    opening: [(realm) => askBatch(realm, clerk(realm), [acme(600), acme(600)], "fay", FIRST)],
    cues: [
      approves("dev", FIRST),
      approves("fay", FIRST),
      approves("cleo", FIRST),
      adaSigns(drafts.suspend("dev")),
      (realm) => stop(realm, "ada", { batches: [FIRST] }),
    ],
  },
  "a plan": {
    opening: [(realm) => askPlan(realm, clerk(realm), "acme", 600, FIRST)],
    cues: [
      approves("dev", FIRST),
      paysAStep,
      runs,
      adaSigns(drafts.suspend("dev")),
      (realm) => stop(realm, "ada", { plans: [FIRST] }),
      bothSign((realm) => drafts.redefine(realm, SEND)),
      bothSign((realm) => drafts.setPayee(realm, "acme", "NL-acme")),
    ],
  },
  "an approved plan": {
    opening: [(realm) => askPlan(realm, clerk(realm), "acme", 90, FIRST), approves("dev", FIRST)],
    cues: [runs, adaSigns(drafts.suspend("dev")), usesUpTheDay],
  },
  "a bank that contradicts itself": {
    opening: [asks(FIRST, { ...acme(60), reference: "Invoice" }), sends],
    cues: [
      () => answer(FIRST, "executed"),
      () => answer(FIRST, "failed"),
      (realm) => report(realm, FIRST, "ACSC"),
      (realm) => report(realm, FIRST, "RJCT NARR"),
      (realm) => bookPayment(realm, FIRST, "paid", "gus"),
      repair,
      asks("c".repeat(32), { ...acme(60), reference: "Invoice" }),
    ],
  },
  "a throttled payment": {
    opening: [asks(FIRST, acme(60)), sends],
    cues: [
      () => putOff(FIRST, 1),
      () => putOff(FIRST, 1),
      () => accept(FIRST),
      (realm) => stop(realm, "ada", { intents: [FIRST] }),
      adaSigns(drafts.freeze("realm")),
      (realm) => bookPayment(realm, FIRST, "paid", "gus"),
    ],
  },
  "a recalled credit": {
    opening: [(realm) => credit(realm, 60, "DE-customer", undefined, FIRST), asks(FIRST, refund)],
    cues: [
      () => answer(FIRST, "executed"),
      (realm) => report(realm, FIRST, "RJCT AC04"),
      (realm) => recall(realm, `${FIRST}-0`, 60),
      repair,
    ],
  },
  "an objection beside a plan": {
    opening: [
      bothSign(() => drafts.publish({ twoAbove: 1000, reviewAbove: 50 })),
      (realm) => askPlan(realm, clerk(realm), "acme", 90, FIRST),
      approves("dev", FIRST),
      asks(SECOND, acme(60)),
    ],
    cues: [reviewers(SECOND, "object"), runs, asks("c".repeat(32), acme(20))],
  },
  "a late objection": {
    opening: [
      bothSign(() => drafts.publish({ twoAbove: 1000, reviewAbove: 50 })),
      (realm) => credit(realm, 30, "DE-acme", undefined, SECOND),
      asks(FIRST, acme(60)),
    ],
    cues: [
      bothSign((realm) => drafts.setPayee(realm, "acme", "NL-acme")),
      reviewers(FIRST, "object"),
      asks(SECOND, { operation: "payments.refund", record: `${SECOND}-0`, euros: 30 }),
    ],
  },
  "a payment for an approver": {
    opening: [asks(FIRST, { ...acme(400), requester: "dev" })],
    cues: [approves("dev", FIRST), approves("gus", FIRST)],
  },
  "a shared budget": {
    opening: [
      bothSign(() => drafts.setBudget({ agents: ["clerk"], unattendedDaily: 150, payeeDaily: 1500 })),
    ],
    cues: [
      asks(FIRST, acme(90)),
      asks(SECOND, acme(80)),
      nextDay,
      bothSign(() => drafts.setBudget(undefined)),
    ],
  },
  "a second amount": {
    opening: [bothSign((realm) => drafts.redefine(realm, SEND, { hasFee: true }))],
    cues: [asks(FIRST, acme(400)), approves("dev", FIRST)],
  },
  "a task": {
    opening: [bothSign((realm) => drafts.issueTask(realm, "clerk", "acme", 200))],
    cues: [
      asksForTask(FIRST, acme(120)),
      asksForTask(SECOND, acme(110)),
      asksForTask("c".repeat(32), { payee: "globex", euros: 20 }),
      (realm) => void (realm.time += 1.2 * DAY_MS),
    ],
  },
  "an escalation": {
    opening: [bothSign(() => drafts.escalateTo("facilities")), asks(FIRST, acme(400))],
    cues: [
      (realm) => void (realm.time += 2.5 * DAY_MS),
      approves("otto", FIRST),
      bothSign(() => drafts.escalateTo(undefined)),
      bothSign(() => drafts.limitSigning("facilities", 300)),
    ],
  },
  "a refused payment and the sandbox": {
    opening: [asks(FIRST, acme(60)), sends, () => answer(FIRST, "failed")],
    cues: [
      bothSign((realm) => drafts.redefine(realm, "payments.repair", { isSandbox: true })),
      bothSign((realm) => drafts.redefine(realm, "payments.repair")),
      repair,
    ],
  },
  "an uploaded credit": {
    opening: [(realm) => credit(realm, 60, "DE-customer", "dev", FIRST), asks(FIRST, refund)],
    cues: [approves("dev", FIRST), approves("gus", FIRST)],
  },
  "a refund to a stranger": {
    opening: [(realm) => credit(realm, 60, "DE-customer", undefined, FIRST)],
    cues: [
      asks(FIRST, { ...refund, checks: { name: "mismatch", screening: "clear" } }),
      asks(SECOND, { ...refund, euros: 20 }),
      approves("dev", FIRST),
    ],
  },
  "a charge at a provider": {
    opening: [refundsCharge(FIRST, 60, "ch_1", { euros: 100, isDisputed: false })],
    cues: [
      bothSign(() => [
        { kind: "operation.define", operation: chargeRefund(2) },
        { is: "redefinition", operation: CHARGE_REFUND, isSandbox: false },
      ]),
      refundsCharge(SECOND, 50, "CH-001", { euros: 100, isDisputed: false }),
      refundsCharge("c".repeat(32), 30, "ch_1", "down"),
      approves("dev", "c".repeat(32)),
      (realm) => {
        const intent = realm.log.state.intents.get("c".repeat(32));
        return intent && lookUpAgain(intent, { euros: 100, isDisputed: true });
      },
    ],
  },
  "one supplier under two names": {
    opening: [
      bothSign(() => drafts.publish({ twoAbove: 1000, isStrict: true })),
      asks(FIRST, { ...acme(60), reference: "INV-42" }),
    ],
    cues: [
      asks(SECOND, { payee: "acme-ltd", euros: 60, reference: "INV-42" }),
      asks("c".repeat(32), acme(20)),
      bothSign((realm) => markAccount(realm, true)),
      bothSign((realm) => setOwnAccount(realm, 1)),
    ],
  },
  "a failure, under two names": {
    opening: [asks(FIRST, { ...acme(60), reference: "INV-42" }), sends, () => answer(FIRST, "failed")],
    cues: [
      (realm) => bookPayment(realm, FIRST, "paid"),
      asks("c".repeat(32), { payee: "acme-ltd", euros: 60, reference: "INV-42" }),
      repair,
    ],
  },
  "an uploaded return of a rejected payment": {
    opening: [
      asks(FIRST, acme(60)),
      sends,
      (realm) => [...answer(FIRST, "executed"), ...report(realm, FIRST, "RJCT AC04")],
      repair,
      sends,
      () => answer(SECOND, "executed"),
      (realm) => bookPayment(realm, SECOND, "returned"),
    ],
    cues: [
      (realm) => bookPayment(realm, FIRST, "returned", "dev"),
      (realm) => report(realm, FIRST, "ACSC"),
      (realm) => bookPayment(realm, FIRST, "paid"),
      asks("c".repeat(32), { operation: "payments.repair", record: SECOND, euros: 60 }),
    ],
  },
  "a credit note": {
    opening: [listsBill(100), asks(FIRST, { ...acme(40), reference: "BILL-7" })],
    cues: [listsBill(50), asks(SECOND, { ...acme(30), reference: "BILL-7" })],
  },
  "a tool beside a payment": {
    opening: [asks(FIRST, acme(60))],
    cues: [
      (realm) => callTool(realm, clerk(realm), 0),
      adaSigns(drafts.freeze("clerk")),
      bothSign((realm) => pinTool(realm, 1)),
      bothSign((realm) => giveTools(realm, "clerk", false)),
    ],
  },
  "an objection": {
    opening: [bothSign(() => drafts.publish({ twoAbove: 1000, reviewAbove: 50 })), asks(FIRST, acme(60))],
    cues: [
      reviewers(FIRST, "object"),
      () => withdraw(FIRST),
      asks(SECOND, acme(60)),
      reviewers(SECOND, "pass"),
    ],
  },
};
