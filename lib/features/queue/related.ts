import type { Intent } from "../../../prisma/generated/sqlite/client";
import type { Gateway } from "../../engine/gateway";
import { valueText } from "../../formats/param-values";
import { DAY_MS } from "../../kernel/calendar/day";
import type { OperationView } from "../../kernel/catalogue/operation";
import type { Params } from "../../kernel/catalogue/param";
import { foldText } from "../../kernel/catalogue/sealed-action";
import type { IntentFindings } from "../../kernel/intents/open-intent";
import { isFinal } from "../../kernel/intents/status";
import { currentOperation } from "../../kernel/lookup";
import { formatMoney } from "../../kernel/money/money";
import { totalsOf } from "../../kernel/money/totals";
import type { ExplainedReason } from "../../kernel/refusal";
import { DEBITED, fateOf } from "../intents/fate";
import { withNames } from "./param-names";

const NEIGHBOURS = 200;
const CHARTED_PAYMENTS = 12;

const amountOf = ({ currency, amountMinor }: Intent) =>
  currency ? { currency, minor: amountMinor! } : undefined;
const isLive = (row: Intent) => !isFinal(row.status) || DEBITED.includes(fateOf(row));

function briefOf(row: Intent) {
  const amount = amountOf(row);
  return {
    id: row.id,
    time: Number(row.time),
    status: fateOf(row),
    operation: row.operation,
    amount: amount && formatMoney(amount),
    params: JSON.parse(row.params) as Params,
  };
}

/** The intent together with its like, oldest first. The totals leave out whatever will never execute. */
function groupOf(row: Intent, others: Intent[]) {
  const rows = [...new Map([row, ...others].map((each) => [each.id, each])).values()];
  if (rows.length === 1) return undefined;
  const totals = totalsOf(rows.filter(isLive).map(amountOf)).map(formatMoney);
  return { totals, intents: rows.sort((left, right) => Number(left.entry - right.entry)).map(briefOf) };
}

/** What else this payee has been, or is about to be, paid. It reads a bounded number of rows either side. */
export async function relatedTo(
  gateway: Gateway,
  row: Intent,
  operation: OperationView,
  { twin, repeats, replaces }: Pick<IntentFindings, "twin" | "repeats"> & { replaces: string | undefined },
) {
  const { db } = gateway.store;
  const { realm, payee, entry } = row;
  const side = async (bound: "lt" | "gt", order: "asc" | "desc") =>
    payee === null
      ? []
      : db.intent.findMany({
          where: { realm, payee, entry: { [bound]: entry } },
          orderBy: { entry: order },
          take: NEIGHBOURS,
        });
  const ids = [twin, repeats, replaces].filter((id) => id !== undefined);
  const [before, after, named] = await Promise.all([
    side("lt", "desc"),
    side("gt", "asc"),
    Promise.all(ids.map((id) => db.intent.findUnique({ where: { id } }))),
  ]);
  const byId = (id: string | undefined) =>
    named.find((other) => other?.realm === realm && other.id === id) ?? undefined;

  const keyOf = ({ params }: Intent) => {
    const values = JSON.parse(params) as Params;
    // An erased action has no parameters left to compare.
    if (params === "{}") return undefined;
    return operation.businessKey?.map((name) => foldText(valueText(values[name] ?? ""))).join(" ");
  };
  const key = keyOf(row);
  const near = [...before, ...after].filter(isLive);
  const twins = [...near.filter((other) => key && keyOf(other) === key), ...[byId(twin) ?? []].flat()];
  const sameDay = near.filter((other) => Math.abs(Number(other.time - row.time)) < DAY_MS);
  const duplicates = groupOf(row, twins);
  // `replaces` is the agent's claim, so it counts only if it names one of its own intents that was returned.
  const claimed = byId(replaces);
  const earlier =
    byId(repeats) ??
    (claimed?.agent === row.agent && claimed.status === "changes_requested" ? claimed : undefined);
  const paid = before.filter(
    (other) => fateOf(other) === "executed" && other.currency && other.currency === row.currency,
  );
  const namedParams = (of: Intent) =>
    withNames(gateway, operation, JSON.parse(of.params) as Params, Number(of.entry));
  return {
    duplicates,
    sameDay: sameDay.some((other) => !twins.includes(other)) ? groupOf(row, sameDay) : undefined,
    earlier: earlier && {
      ...briefOf(earlier),
      reasons: JSON.parse(earlier.reasons) as ExplainedReason[],
      title: currentOperation(gateway.peek(), earlier.operation)!.definition.title,
      named: { was: await namedParams(earlier), is: await namedParams(row) },
    },
    paid: paid.slice(0, CHARTED_PAYMENTS).reverse().map(briefOf),
  };
}

export type Related = Awaited<ReturnType<typeof relatedTo>>;
