import type { Gateway } from "../../engine/gateway";
import { lineIdOf } from "../../kernel/bank/bank-line";
import { money } from "../../kernel/money/money";
import { citesReference } from "./cites-reference";
import { executionsAmong } from "./executions";
import type { LineText } from "./line-text";
import { isRecall, type SealedLine } from "./seal-lines";

/** How far back a reversal of part of a credit looks, since its amount says nothing of which. */
const RECENT_CREDITS = 10_000;

interface Credit {
  id: string;
  amount: string;
  day: string;
  payer: string | undefined;
  reference: string | undefined;
  isUploaded?: boolean;
}

/** Credits that could still be refunded, in the log or about to be, oldest first: of these amounts, or recent. */
async function creditsOf(
  gateway: Gateway,
  account: string,
  lines: SealedLine[],
  amounts?: string[],
): Promise<Credit[]> {
  const logged = await gateway.store.db.bankLine.findMany({
    where: {
      realm: gateway.id,
      account,
      outcome: "credit",
      ...(amounts && { amount: { in: amounts } }),
    },
    orderBy: { sequence: "desc" },
    ...(!amounts && { take: RECENT_CREDITS }),
    select: { id: true, amount: true, day: true, text: true },
  });
  const executions = await executionsAmong(
    gateway,
    logged.map(({ id }) => id),
  );
  const earlier = logged.toReversed().flatMap(({ text, ...credit }) => {
    const { owed, creditor: payer, uploadedBy } = executions.get(credit.id) ?? {};
    const { reference } = JSON.parse(text) as LineText;
    return owed ? { ...credit, payer, reference, isUploaded: uploadedBy !== undefined } : [];
  });
  const arriving = lines.flatMap(({ line, text: { reference } }) => {
    const { direction, isReturn, amount, day, counterparty: payer } = line;
    const id = lineIdOf(line);
    const isNew = direction === "CRDT" && !isReturn && !executions.has(id);
    return isNew ? { id, amount, day, payer, reference } : [];
  });
  return [...earlier, ...arriving];
}

function isLarger(credit: string, reversal: string): boolean {
  const [whole, part] = [money(credit), money(reversal)];
  return whole.currency === part.currency && whole.minor > part.minor;
}

/** The payer's latest credit, by its text if any fits. */
function creditUndone(
  { line, text }: SealedLine,
  credits: Credit[],
  fits: (credit: Credit) => boolean,
): string | undefined {
  const alike = credits
    .filter(({ day, payer }) => day <= line.day && payer === (line.counterparty ?? payer))
    .filter(fits);
  // Otherwise one person could upload a twin to take the recall, and leave the bank's credit refundable.
  const fitting = alike.every(({ isUploaded }) => isUploaded)
    ? alike
    : alike.filter(({ isUploaded }) => !isUploaded);
  const cited = fitting.findLast(
    ({ reference }) => reference && citesReference(text.reference ?? "", reference),
  );
  return (cited ?? (line.counterparty ? fitting.at(-1) : undefined))?.id;
}

/** Gives each debit that undoes a credit that credit's line. A bank may keep a fee, and give back only a part. */
export async function nameReversed(gateway: Gateway, account: string, lines: SealedLine[]): Promise<void> {
  const reversals = lines.filter(isRecall);
  if (reversals.length === 0) return;
  const alike = await creditsOf(gateway, account, lines, [
    ...new Set(reversals.map(({ line }) => line.amount)),
  ]);
  const taken = new Set<string | undefined>();
  for (const reversal of reversals) {
    const { line } = reversal;
    line.reverses = creditUndone(
      reversal,
      alike,
      ({ id, amount }) => amount === line.amount && !taken.has(id),
    );
    taken.add(line.reverses);
  }

  const partial = reversals.filter(({ line }) => !line.reverses);
  if (partial.length === 0) return;
  const recent = (await creditsOf(gateway, account, lines)).filter(({ id }) => !taken.has(id));
  for (const reversal of partial) {
    const { line } = reversal;
    line.reverses = creditUndone(reversal, recent, ({ amount }) => isLarger(amount, line.amount));
  }
}
