import type { Gateway } from "../../engine/gateway";
import { exposureOf } from "../../kernel/catalogue/action";
import type { OpenIntent } from "../../kernel/intents/open-intent";
import { releaseTimeOf } from "../../kernel/intents/delay";
import { operationOf } from "../../kernel/lookup";
import { formatMoney, money, type Money } from "../../kernel/money/money";
import { totalsOf } from "../../kernel/money/totals";
import type { OpenPlan } from "../../kernel/plans/open-plan";
import type { StandingOrder } from "../../kernel/standing-orders/standing-order";
import type { RealmState } from "../../kernel/state";
import { payeeName } from "../evidence/names";
import { stillToPay } from "../standing-orders/running";
import { beneficiaryNames } from "./beneficiary-names";

export type Open = OpenIntent | OpenPlan | StandingOrder;

export interface OpenItem {
  /** A standing order goes by the intent that made it. */
  kind: "intent" | "plan";
  id: string;
  /** Whom it pays, or else what it does. */
  title: string;
  agent: string;
  /** For a plan, the most that it can spend. For a standing order, what it has still to pay. */
  amounts: string[];
  /** When it is to go, if it has a date. */
  due: number | undefined;
}

/** Intents, plans and standing orders that have not ended, as a signer is shown them. */
export interface OpenItems {
  intents: number;
  plans: number;
  standingOrders: number;
  /** One for each currency. A plan counts with the most that it can spend. */
  totals: string[];
  /** The largest first. */
  items: OpenItem[];
}

const isIntent = (open: Open) => "proposal" in open;
const isPlan = (open: Open) => "submission" in open;

/** The intents and plans with these ids that have not been closed. */
export const openAmong = ({ intents, plans }: RealmState, ids: string[]): (OpenIntent | OpenPlan)[] =>
  ids.flatMap((id) => intents.get(id) ?? plans.get(id) ?? []);

const idOfOpen = (open: Open) =>
  isIntent(open) ? open.proposal.id : isPlan(open) ? open.submission.id : open.id;

function amountsOf(state: RealmState, open: Open): Money[] {
  if (isPlan(open))
    return Object.entries(open.proof.exposure).map(([currency, most]) => money(`${most} ${currency}`));
  if (!isIntent(open)) return [stillToPay(open, state.time).total];
  const { action } = open.proposal;
  const amount = exposureOf(operationOf(state, action), action.params);
  return amount ? [amount] : [];
}

export function tallyOf(state: RealmState, opens: Open[]): Omit<OpenItems, "items"> {
  const intents = opens.filter(isIntent).length;
  const plans = opens.filter(isPlan).length;
  const totals = totalsOf(opens.flatMap((open) => amountsOf(state, open))).map(formatMoney);
  return { intents, plans, standingOrders: opens.length - intents - plans, totals };
}

/** Counts and adds up all of `opens`, and names the `most` largest. */
export async function describeOpen(gateway: Gateway, opens: Open[], most = Infinity): Promise<OpenItems> {
  const state = gateway.peek();
  const named = opens
    .map((open) => ({ open, amounts: amountsOf(state, open) }))
    .sort((left, right) => Number((right.amounts[0]?.minor ?? 0n) - (left.amounts[0]?.minor ?? 0n)))
    .slice(0, most);
  const beneficiaries = await beneficiaryNames(gateway, named.map(({ open }) => open).filter(isIntent));

  async function titleOf({ id, action }: Pick<StandingOrder, "id" | "action">) {
    const operation = operationOf(state, action);
    const param = operation.order.find((name) => operation.params[name]!.type === "payee");
    const payee = param && action.params[param];
    return beneficiaries.get(id) ?? (payee ? payeeName(gateway, String(payee)) : operation.title);
  }

  const items: OpenItem[] = [];
  for (const { open, amounts } of named) {
    const { agent } = isIntent(open) ? open.proposal : isPlan(open) ? open.submission : open;
    items.push({
      kind: isPlan(open) ? "plan" : "intent",
      id: idOfOpen(open),
      title: isPlan(open) ? "Plan" : await titleOf(isIntent(open) ? open.proposal : open),
      agent: state.agents.get(state.agents.get(agent)!.root)!.name,
      amounts: amounts.map(formatMoney),
      due: (isIntent(open) && releaseTimeOf(open)) || undefined,
    });
  }
  return { ...tallyOf(state, opens), items };
}
