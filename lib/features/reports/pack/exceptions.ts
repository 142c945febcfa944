import { setImmediate } from "node:timers/promises";
import type { BankLine } from "../../../../prisma/generated/sqlite/client";
import type { Gateway } from "../../../engine/gateway";
import { displayMoney } from "../../../kernel/money/display";
import type { LineText } from "../../bank/line-text";
import { isOfAgent } from "../approvals-of";
import type { Scope } from "./gather";
import { code, inWords, lines, markup, table, type Markup } from "./markup";

const PAGE_ROWS = 500;
const MAX_LISTED = 500;

/** What a line says of the payment that it cites. */
export function findingOf({ outcome, amount, authorized, day }: BankLine): string {
  const against =
    authorized && authorized !== amount ? ` against ${displayMoney(authorized)} authorized` : "";
  return `${inWords(outcome)}: ${displayMoney(amount)}${against}, ${day}`;
}

/** Those that are open now, from any day before the period's end. `listed` are the first of them. */
export async function openExceptions({ store: { db }, id: realm }: Gateway, { to, agent }: Scope) {
  const found = { count: 0, listed: [] as BankLine[] };
  for (let after = -1n; ; await setImmediate()) {
    const where = { realm, open: true, sequence: { gt: after } };
    const page = await db.bankLine.findMany({ where, orderBy: { sequence: "asc" }, take: PAGE_ROWS });
    if (page.length === 0) return found;
    after = page.at(-1)!.sequence;
    const cited = await db.intent.findMany({
      where: { id: { in: page.flatMap(({ intent }) => intent ?? []) } },
    });
    const intents = new Map(cited.map((intent) => [intent.id, intent]));
    for (const line of page) {
      const intent = intents.get(line.intent ?? "");
      // The bank may book a payment of the period after the period has ended.
      const isInTime = Date.parse(line.day) < to || (intent !== undefined && intent.time < to);
      if (!isInTime || !isOfAgent(intent?.agent ?? "", agent)) continue;
      if (found.count++ < MAX_LISTED) found.listed.push(line);
    }
  }
}

export function exceptionsTable(
  { count, listed }: Awaited<ReturnType<typeof openExceptions>>,
  nameOf: (person: string) => string,
): Markup {
  const rows = listed.map((line) => {
    const { name = "", reference = "" } = JSON.parse(line.text) as LineText;
    return [
      findingOf(line),
      line.account ?? "",
      lines([name, reference]),
      line.intent ? code(line.intent.slice(0, 8)) : "None",
      nameOf(line.owner ?? ""),
    ];
  });
  const more =
    count > listed.length ? markup`<p>And ${count - listed.length} more, under Reconciliation.</p>` : "";
  return markup`${table(["Finding", "Account", "As the bank gave it", "Intent", "Owner"], rows)}${more}`;
}
