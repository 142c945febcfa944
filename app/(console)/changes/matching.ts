import type { Gateway } from "@/lib/features/realm";
import type { Change } from "@/lib/kernel/all-changes";
import { foldText } from "@/lib/kernel/catalogue/sealed-action";
import { titleOf } from "./views";

/** Gives each change its title, and keeps those with `q` in that or in a signer's name. */
export async function matching<Row extends { change: Change; entry: number; by: string }>(
  gateway: Gateway,
  rows: Row[],
  q = "",
): Promise<(Row & { title: string })[]> {
  const titled = await Promise.all(
    rows.map(async (row) => ({ ...row, title: await titleOf(gateway, row.change, row.entry) })),
  );
  return titled.filter(({ title, by }) => [title, by].some((text) => foldText(text).includes(foldText(q))));
}
