import type { Obligation } from "../approvals/obligation";
import type { MoneyKind } from "../bank/money-kind";
import type { SealedAction } from "../catalogue/sealed-action";
import { instalmentTime, type Schedule } from "./schedule";

/** An executed action whose exposure repeats. Its connector goes on paying it with no further token. */
export interface StandingOrder {
  /** The id of the intent that made it. */
  id: string;
  /** The enrolled agent, and the last link of the chain. */
  agent: string;
  grant: string;
  action: SealedAction;
  account: string | undefined;
  /** With the digest of the details that it pays. */
  payee: { id: string; details: string | undefined } | undefined;
  /** Of one payment. */
  amount: string;
  payments: number;
  /** Unknown for an operation that says how often in some other way than `every: week | month`. */
  schedule: Schedule | undefined;
  money: MoneyKind;
  /** What its intent waited for and who approved it, which say who may stop it. */
  obligations: Obligation[];
  approvers: string[];
  /** The first entry that asked for it to end: a person's stop, or an agent's cancellation. */
  stopped?: { entry: number; time: number } | undefined;
  /** Its connector will pay no more. */
  isCancelled?: true | undefined;
}

/** Whether the day of its last payment began before this time. */
export const hasRunOut = ({ schedule, payments }: StandingOrder, time: number) =>
  schedule !== undefined && instalmentTime(schedule, payments - 1) < time;

/** The sandbox obeys the log. No other connector can be called without an agent's intent and its token. */
export function stopStandingOrder(order: StandingOrder, entry: number, time: number): void {
  order.stopped ??= { entry, time };
  if (order.money === "play") order.isCancelled = true;
}
