import type { z } from "zod";
import type { Gateway } from "../../engine/gateway";
import type { MoneyKind } from "../../kernel/bank/money-kind";
import { formatDecimal } from "../../kernel/money/money";
import { isRefusal, refuse } from "../../kernel/refusal";
import type { Fate } from "../intents/fate";
import { addUp } from "./cells";
import { completeIntents } from "./complete-intents";
import { figuresOf, grouped, type Grouping, type MoneyFigures } from "./figures";
import type { filterSchema } from "./filter";
import { select, type Selection } from "./selection";
import { cellsOf } from "./totals";

export interface ReportRow {
  key: string | null;
  /** Null, like the amount, for actions that have no price. */
  currency: string | null;
  status: Fate;
  money: MoneyKind;
  count: number;
  amount: string | null;
}

const orderOf = ({ key, currency, status, money }: ReportRow) => [key, currency, status, money].join("\0");

export const REPORT_COLUMNS = ["currency", "status", "money", "count", "amount"] as const;

/** Adds up every intent of the selection, however many. */
export async function reportOf(
  selection: Selection,
  by: Grouping,
): Promise<{ rows: ReportRow[]; figures: MoneyFigures }> {
  const { cells } = await cellsOf(selection, { byPayee: by === "payee" });
  const rows = [...grouped(cells, by)].flatMap(([key, own]) =>
    addUp(own, ({ currency, fate, money }) => `${currency} ${fate} ${money}`).map(
      ({ currency, fate: status, money, count, minor }) => ({
        ...{ key, currency, status, money, count },
        amount: currency && formatDecimal({ currency, minor }),
      }),
    ),
  );
  const ordered = rows.map((row) => ({ row, order: orderOf(row) }));
  ordered.sort((left, right) => (left.order < right.order ? -1 : 1));
  return { rows: ordered.map(({ row }) => row), figures: figuresOf(selection.gateway.peek(), cells) };
}

/** For whoever can read the database, which no gateway need have served since its upgrade. */
export async function report(gateway: Gateway, by: Grouping, filter: z.input<typeof filterSchema>) {
  const { agents, payees } = gateway.peek();
  // A mistyped id must not read as "nothing was paid".
  if (filter.agent && !agents.has(filter.agent))
    return refuse("absent", "not_found", "There is no such agent", "agent");
  if (filter.payee && !payees.has(filter.payee))
    return refuse("absent", "not_found", "There is no such payee", "payee");
  await completeIntents(gateway);
  const selection = await select(gateway, filter);
  return isRefusal(selection) ? selection : reportOf(selection, by);
}
