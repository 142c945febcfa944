import { readShown } from "@/components/intent/shown";
import type { BatchLine } from "@/lib/features/batches";
import { ALARMS, type Alarm } from "@/lib/features/queue/browser";
import { valueText } from "@/lib/formats/param-values";
import { foldText } from "@/lib/kernel/catalogue/sealed-action";
import { groupBy } from "@/lib/kernel/group-by";
import { formatMoney } from "@/lib/kernel/money/money";
import { totalsOf } from "@/lib/kernel/money/totals";

export type ReadLine = { shown: BatchLine; search: string } & ReturnType<typeof readShown>;

/** The lines that go to each payee, by the text of its details. */
export const byPayee = (lines: ReadLine[]) => groupBy(lines, ({ shown }) => shown.payee);

/** Unusual first: lines with warnings, then those that will not be paid, then by risk. */
export function readLines(lines: BatchLine[]): ReadLine[] {
  const rank = ({ alarms, shown }: ReadLine) =>
    alarms.length * 1000 + (shown.reasons.length > 0 ? 500 : 0) + (shown.risk?.score ?? 0);
  return lines
    .map((shown) => {
      const read = readShown(shown);
      return {
        shown,
        ...read,
        search: foldText([read.payee?.name, ...Object.values(read.params ?? {}).map(valueText)].join()),
      };
    })
    .sort((left, right) => rank(right) - rank(left));
}

export const totalsOfLines = (lines: ReadLine[]) =>
  totalsOf(lines.map(({ exposure }) => exposure)).map(formatMoney);

export function alarmsOfLines(lines: ReadLine[]): Alarm[] {
  return (Object.keys(ALARMS) as Alarm[]).filter((alarm) =>
    lines.some(({ alarms }) => alarms.includes(alarm)),
  );
}
