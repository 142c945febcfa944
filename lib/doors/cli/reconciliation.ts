import type { Gateway } from "../../engine/gateway";
import { findLines } from "../../features/bank/find-lines";
import { viewOfLine } from "../../features/bank/read-lines";
import { refusedFiles } from "../../features/bank/refused-files";
import { printable } from "../../formats/file-problems";
import { displayMoney } from "../../kernel/money/display";
import { formatMoney, money } from "../../kernel/money/money";
import { totalsOf } from "../../kernel/money/totals";
import { groupBy } from "../../kernel/group-by";
import { executionsAmong } from "../../features/bank/executions";
import { withRealm, type RealmOptions } from "./with-realm";

const PAGE_LINES = 500;
const SHOWN_LINES = 50;

/** Oldest first. */
async function openExceptions(gateway: Gateway, account: string | undefined) {
  if (account !== undefined && !(await gateway.read(({ accounts }) => accounts.has(account))))
    throw new Error(`There is no account with the id "${account}"`);
  const exceptions = [];
  for (let cursor: number | undefined, more = true; more;) {
    const rows = await findLines(gateway, { open: true, account, cursor }, PAGE_LINES);
    const executions = await executionsAmong(
      gateway,
      rows.flatMap((row) => (row.account ? [] : row.intent!)),
    );
    for (const row of rows) {
      const {
        id,
        outcome: finding,
        amount,
        direction,
        day,
        authorized,
        owner,
        text,
        authority,
      } = await viewOfLine(gateway, row);
      exceptions.push({
        ...{ finding, account: row.account ?? executions.get(row.intent!)?.account, amount, direction, day },
        name: text.name ?? authority?.payee,
        reference: text.reference ?? authority?.reference,
        reason: text.reason,
        authorized: authorized ?? undefined,
        intent: authority?.intent,
        owner,
        id,
      });
    }
    [cursor, more] = [Number(rows.at(-1)?.sequence), rows.length === PAGE_LINES];
  }
  return exceptions.reverse();
}

export async function reconciliation(options: RealmOptions & { account?: string; json?: boolean }) {
  const { exceptions, refused } = await withRealm(options, async (gateway) => ({
    exceptions: await openExceptions(gateway, options.account),
    refused: await refusedFiles(gateway),
  }));
  if (options.json) return console.log(JSON.stringify({ exceptions, refusedFiles: refused }));
  if (exceptions.length === 0) console.log("No exception is open.");
  for (const [finding, own] of groupBy(exceptions, ({ finding }) => finding)) {
    const totals = totalsOf(own.map(({ amount }) => money(amount))).map(formatMoney);
    console.log(`${finding.replaceAll("_", " ")}: ${own.length}, ${totals.map(displayMoney).join(" and ")}`);
    for (const { day, account, amount, name, reference } of own.slice(0, SHOWN_LINES))
      console.log(
        `  ${printable([day, account, displayMoney(amount), name, reference].filter(Boolean).join("  "))}`,
      );
    if (own.length > SHOWN_LINES) console.log(`  and ${own.length - SHOWN_LINES} more, which --json lists`);
  }
  for (const { name, why } of refused) console.log(printable(`Not imported: ${name}. ${why.trim()}`));
}
