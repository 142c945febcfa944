import type { Intent } from "../../../prisma/generated/sqlite/client";
import { groupBy } from "../../kernel/group-by";
import { formatMoney } from "../../kernel/money/money";
import { totalsOf } from "../../kernel/money/totals";
import { WOULD_BE } from "../../kernel/observing/state";
import type { ExplainedReason } from "../../kernel/refusal";

export const reasonsIn = (row: Intent) => JSON.parse(row.reasons) as ExplainedReason[];

const figuresOf = (rows: Intent[]) => ({
  count: rows.length,
  totals: totalsOf(
    rows.map(({ currency, amountMinor }) => (currency ? { currency, minor: amountMinor! } : undefined)),
  ).map(formatMoney),
});

/** An intent is counted under each of its reasons, and once under each. */
function byReason(rows: Intent[]) {
  const cited = rows.flatMap((row) => [
    ...new Map(reasonsIn(row).map(({ code, message }) => [code, { row, code, message }])).values(),
  ]);
  return [...groupBy(cited, ({ code }) => code).values()]
    .map((same) => {
      const { row, code, message } = same.at(-1)!;
      return { code, message, latest: row.id, ...figuresOf(same.map((each) => each.row)) };
    })
    .sort((left, right) => right.count - left.count);
}

/** `rows` are observed intents, oldest first. */
export function summarize(rows: Intent[]) {
  const outcomes = WOULD_BE.map((wouldBe) => {
    const own = rows.filter((row) => row.wouldBe === wouldBe);
    return { wouldBe, ...figuresOf(own), reasons: byReason(own) };
  });
  return { count: rows.length, outcomes };
}
