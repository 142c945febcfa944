import { readEntriesAt } from "../../adapters/store/entries";
import type { Gateway } from "../../engine/gateway";
import { changesMadeBy } from "../../formats/entries/changes";
import type { Entry } from "../../kernel/all-commands";

const ENTRIES_AT_ONCE = 20;

async function accountDetailsAt({ store: { db }, id: realm }: Gateway, id: string, at: number) {
  const where = { realm, type: { in: ["account.set", "config.applied"] }, entry: { lte: at } };
  const indexes = (await db.landmark.findMany({ where, orderBy: { entry: "asc" } })).map(({ entry }) =>
    Number(entry),
  );
  while (indexes.length > 0) {
    const made = (await readEntriesAt(db, realm, indexes.splice(-ENTRIES_AT_ONCE))).flatMap(
      ({ leaf, objects }) => changesMadeBy("account.set", JSON.parse(leaf) as Entry, objects),
    );
    const latest = made.findLast((change) => change.id === id);
    if (latest) return latest.details;
  }
  return undefined;
}

async function payeeDetailsAt({ store: { db }, id: realm }: Gateway, payee: string, at: number) {
  const where = { realm, payee, entry: { lte: at } };
  return (await db.payeeVersion.findFirst({ where, orderBy: { entry: "desc" } }))?.details;
}

/** The salted details of an account or a payee as they stood at entry `at`, unless they have been erased. */
export async function profileAt(gateway: Gateway, kind: "account" | "payee", id: string, at: number) {
  const state = gateway.peek();
  const isCurrent = (state.versions.get(`${kind} ${id}`) ?? 0) <= at;
  const digest = isCurrent
    ? state[`${kind}s`].get(id)?.details
    : await (kind === "account" ? accountDetailsAt : payeeDetailsAt)(gateway, id, at);
  return digest && gateway.profile(digest);
}
