import type { Gateway } from "../../engine/gateway";
import { asDetails } from "./bookings/new-lines";
import { knownTo } from "./known-payments";
import type { LineText } from "./line-text";
import type { SealedLine } from "./seal-lines";
import { batchParts } from "./split-entry";

/** A batch that was debited net of its rejected payments adds up only once the report of those has come. */
export async function batchesNowExplained(
  gateway: Gateway,
): Promise<[account: string, lines: SealedLine[]][]> {
  const { tag } = await gateway.sealer();
  const rows = await gateway.store.db.bankLine.findMany({
    where: { realm: gateway.id, outcome: "amount_differs", open: true, intent: null },
  });
  const explained: [string, SealedLine[]][] = [];
  for (const { id, account, day, amount, text: written } of rows) {
    const { batch, ...text } = JSON.parse(written) as LineText;
    if (!batch) continue;
    const groups = (await knownTo(gateway, account!, [], [batch])).sentUnder(batch);
    const lines = (batchParts(amount, groups) ?? []).map((part) => ({
      line: { direction: "DBIT" as const, day, amount: part.amount, intent: part.intent },
      text,
    }));
    explained.push([account!, asDetails(tag, id.slice(0, 32), id, lines)]);
  }
  return explained;
}
