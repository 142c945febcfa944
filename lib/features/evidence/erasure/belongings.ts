import type { Gateway } from "../../../engine/gateway";
import type { Belonging, Belongings } from "../../../formats/entries/data-subject";
import type { DataSubject } from "../../../kernel/evidence/state";

const select = { id: true, payee: true } as const;

/** The intents of a batch or a plan. */
async function intentsWithin({ store: { db }, id: realm }: Gateway, id: string) {
  const batch = await db.batch.findFirst({ where: { realm, id } });
  const entry = batch
    ? { gt: batch.entry, lte: batch.entry + BigInt(batch.size) }
    : { in: (await db.planEntry.findMany({ where: { plan: id } })).map((row) => row.entry) };
  return db.intent.findMany({ where: { realm, entry }, select });
}

/** Of the intents that concern one of the subjects, which is all that `whereaboutsIn` needs for them. */
export async function belongingsAround(gateway: Gateway, subjects: DataSubject[]): Promise<Belongings> {
  const idsOf = (kind: DataSubject["of"]) => subjects.filter(({ of }) => of === kind).map(({ id }) => id);
  const OR = [{ payee: { in: idsOf("payee") } }, { id: { in: idsOf("intent") } }];
  const belongings = new Map<string, Belonging>();
  for (const { id, payee } of await gateway.store.db.intent.findMany({
    where: { realm: gateway.id, OR },
    select,
  }))
    belongings.set(id, { payee: payee ?? undefined });
  for (const within of idsOf("intent")) {
    for (const { id, payee } of await intentsWithin(gateway, within))
      belongings.set(id, { payee: payee ?? undefined, within });
  }
  return belongings;
}
