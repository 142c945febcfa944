import type { Intent } from "../../../prisma/generated/sqlite/client";
import { readAs, type PersonCaller } from "../../engine/caller";
import type { Gateway } from "../../engine/gateway";
import { hasEnded } from "../../kernel/grants/new-link";
import { grantsOf, hasRole } from "../../kernel/lookup";
import { isRefusal, refuse } from "../../kernel/refusal";
import { OVERSEERS } from "../grants/names";
import { draftTerms } from "./draft-terms";
import { summarize } from "./summary";

export const MAX_OBSERVED = 20_000;
const ROWS_PER_READ = 2000;

/** The latest intents of an agent and its sub-agents that were observed after entry `since`, oldest first. */
async function observedRows({ store, id: realm }: Gateway, agent: string, since: number) {
  const rows: Intent[] = [];
  const OR = [{ agent }, { agent: { startsWith: `${agent}.` } }];
  for (let isFull = true; isFull && rows.length < MAX_OBSERVED;) {
    const page = await store.db.intent.findMany({
      where: { realm, status: "observed", entry: { gt: since, lt: rows.at(-1)?.entry }, OR },
      orderBy: { entry: "desc" },
      take: ROWS_PER_READ,
    });
    rows.push(...page);
    isFull = page.length === ROWS_PER_READ;
  }
  return { isCut: rows.length >= MAX_OBSERVED, rows: rows.filter(isOf(agent)).reverse() };
}

/** To the database, an underscore in a prefix stands for any character. */
const isOf = (agent: string) => (row: Intent) => row.agent.split(".")[0] === agent;

/** What would have become of an observed agent's actions, and a grant that fits them. */
export async function readObservation(gateway: Gateway, caller: PersonCaller, id: string) {
  const found = await readAs(gateway, caller, OVERSEERS, (state, person) => {
    const agent = state.agents.get(id);
    if (agent?.root !== id) return refuse("absent", "not_found", "There is no such agent");
    const { index, time } = state.observations.get(id) ?? {};
    return { name: agent.name, index, since: time, mayEdit: hasRole(person, "admin") };
  });
  if (isRefusal(found)) return found;
  const { index = 0, ...agent } = found;
  const { rows, isCut } = await observedRows(gateway, id, index);

  return gateway.read((state, time) => {
    const held = grantsOf(state, id).filter((grant) => !hasEnded(state, grant, time));
    const grant = held.find((one) => one.id === rows.at(-1)?.grant) ?? held.at(-1);
    const terms = draftTerms(state, rows, grant?.terms ?? newTerms(agent.name, time));
    return { ...agent, isCut, ...summarize(rows), draft: terms && { terms, renews: grant?.id } };
  });
}

const FIRST_LIFE_MS = 90 * 86_400_000;

const newTerms = (label: string, time: number) => ({
  label,
  notBefore: time,
  expires: time + FIRST_LIFE_MS,
  depth: 0,
  permissions: [],
});
