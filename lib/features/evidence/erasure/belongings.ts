import { setImmediate } from "node:timers/promises";
import type { Prisma } from "../../../../prisma/generated/sqlite/client";
import type { Gateway } from "../../../engine/gateway";
import type { Belonging, Belongings } from "../../../formats/entries/data-subject";
import type { DataSubject } from "../../../kernel/evidence/state";

const PAGE_ROWS = 2000;

/** Picks the intents of a batch or a plan. */
async function entriesWithin({ store: { db }, id: realm }: Gateway, id: string) {
  const batch = await db.batch.findFirst({ where: { realm, id } });
  return batch
    ? { gt: batch.entry, lte: batch.entry + BigInt(batch.size) }
    : { in: (await db.planEntry.findMany({ where: { plan: id } })).map((row) => row.entry) };
}

/** Of the intents that concern one of the subjects, which is all that `whereaboutsIn` needs for them. */
export async function belongingsAround(gateway: Gateway, subjects: DataSubject[]): Promise<Belongings> {
  const idsOf = (kind: DataSubject["of"]) => subjects.filter(({ of }) => of === kind).map(({ id }) => id);
  const belongings = new Map<string, Belonging>();

  async function add(wanted: Prisma.IntentWhereInput, within?: string) {
    for (let after = -1n; ; await setImmediate()) {
      const page = await gateway.store.db.intent.findMany({
        where: { AND: [{ realm: gateway.id, entry: { gt: after } }, wanted] },
        select: { id: true, payee: true, entry: true },
        orderBy: { entry: "asc" },
        take: PAGE_ROWS,
      });
      for (const { id, payee } of page) belongings.set(id, { payee: payee ?? undefined, within });
      if (page.length < PAGE_ROWS) return;
      after = page.at(-1)!.entry;
    }
  }

  for (const payee of idsOf("payee")) await add({ payee });
  for (const id of idsOf("intent")) await add({ id });
  for (const id of idsOf("intent")) await add({ entry: await entriesWithin(gateway, id) }, id);
  return belongings;
}
