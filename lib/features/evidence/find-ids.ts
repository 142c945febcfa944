import type { Gateway } from "../../engine/gateway";
import { foldText } from "../../kernel/catalogue/sealed-action";
import type { DataSubject } from "../../kernel/evidence/state";
import { refuse, type Refusal } from "../../kernel/refusal";

// People type what a page shows them: the start of an id, or a name. The caller has already been let in.

const SHORT_ID = /^[0-9a-f]{4,32}$/;

function theOne(ids: string[], what: string, typed: string, field: string): string | Refusal {
  const distinct = [...new Set(ids)];
  if (distinct.length === 1) return distinct[0]!;
  return distinct.length === 0
    ? refuse("absent", "not_found", `There is no such ${what}: ${typed.slice(0, 100)}`, field)
    : refuse(
        "invalid",
        "invalid_input",
        `More than one ${what} fits, such as ${distinct.slice(0, 2).join(" and ")}. Give its id in full`,
        field,
      );
}

async function idsIn(
  { store: { db }, id: realm }: Gateway,
  tables: ("intent" | "plan" | "batch")[],
  typed: string,
): Promise<string[]> {
  // A page ends a shortened id with an ellipsis.
  const start = typed
    .trim()
    .toLowerCase()
    .replace(/(…|\.{3})$/, "");
  if (!SHORT_ID.test(start)) return [];
  // With the realm in the query, a planner would rather read all of the realm's rows.
  const query = {
    where: { id: { gte: start, lte: start.padEnd(32, "f") } },
    select: { id: true, realm: true },
    take: 100,
  };
  const found = await Promise.all(tables.map((table) => (db[table] as typeof db.intent).findMany(query)));
  return found.flat().flatMap((row) => (row.realm === realm ? row.id : []));
}

export const findIntentId = async (gateway: Gateway, typed: string, field = "intent") =>
  theOne(await idsIn(gateway, ["intent"], typed), "intent", typed, field);

export function findAgentId(gateway: Gateway, typed: string): string | Refusal {
  const { agents } = gateway.peek();
  if (agents.has(typed)) return typed;
  const named = [...agents.values()].filter(
    ({ id, root, name }) => id === root && foldText(name) === foldText(typed),
  );
  return theOne(
    named.map(({ id }) => id),
    "agent",
    typed,
    "agent",
  );
}

export async function findSubjectId(
  gateway: Gateway,
  of: DataSubject["of"],
  typed: string,
): Promise<string | Refusal> {
  const field = "subject.id";
  if (of === "intent")
    return theOne(
      await idsIn(gateway, ["intent", "plan", "batch"], typed),
      "intent, plan or batch",
      typed,
      field,
    );
  const { people, payees } = gateway.peek();
  if ((of === "person" ? people : payees).has(typed.trim())) return typed.trim();
  const where = { realm: gateway.id, kind: of, current: true, folded: foldText(typed) };
  const named = where.folded
    ? await gateway.store.db.profile.findMany({ where, select: { id: true }, take: 2 })
    : [];
  return theOne(
    named.map(({ id }) => id),
    of,
    typed,
    field,
  );
}
