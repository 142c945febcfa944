import { endOfDay } from "../../../formats/last-day";
import { DAY_MS } from "../../../kernel/calendar/day";
import type { Grant } from "../../../kernel/grants/grant";
import { hasEnded } from "../../../kernel/grants/new-link";
import type { Terms } from "../../../kernel/grants/terms";
import { currentOperation } from "../../../kernel/lookup";
import { filedGrants, grantEntriesSchema, writeGrants, type GrantEntry } from "../grant-entries";
import { missingList } from "../permissions";
import { defineSection, isSame, type Comparison } from "../section";
import type { Agents } from "./agents";

const LIFE_MS = 365 * DAY_MS;
const RENEWAL_MS = 30 * DAY_MS;

const essenceOf = (terms: Terms) => ({
  ...terms,
  plansOnly: terms.plansOnly ?? false,
  permissions: Object.fromEntries(terms.permissions.map((one) => [one.operation, one])),
});

/** With no dates, a grant lasts a year and is renewed in its last 30 days. */
function termsFor(
  entry: GrantEntry,
  time: number,
  held: Terms | undefined,
  parent: Terms | undefined,
): Terms {
  const { agent, parent: _parent, lastDay: _day, ...given } = entry;
  const lasting = held && held.expires > time + RENEWAL_MS ? held.expires : time + LIFE_MS;
  return {
    ...given,
    label: given.label ?? held?.label ?? agent!,
    notBefore: given.notBefore ?? held?.notBefore ?? Math.max(time, parent?.notBefore ?? 0),
    expires: given.expires ?? Math.min(lasting, parent?.expires ?? Infinity),
    depth: given.depth ?? Math.min(1, (parent?.depth ?? 2) - 1),
  };
}

/** Renewing keeps the grant's id, what it has used and its held intents. Gives the grant's id. */
function setGrant(
  realm: Comparison,
  heading: string,
  entry: GrantEntry,
  terms: Terms,
  held?: Grant,
  parent?: Grant,
) {
  if (held && isSame(essenceOf(held.terms), essenceOf(terms))) return held.id;
  if (terms.permissions.length === 0) throw realm.fault([heading], "Give this grant at least one operation");
  for (const permission of terms.permissions) {
    const operation = currentOperation(realm.state, permission.operation)?.definition;
    const list = operation && missingList(operation, permission);
    if (list) throw realm.fault([heading, operation.name], `Give \`${list}\`, as a list or the word any`);
  }
  const placeOf = (field: string[]) => {
    const [name, position, ...within] = field[0] === "terms" ? field.slice(1) : field;
    const operation = name === "permissions" && terms.permissions[Number(position)]?.operation;
    return [heading, ...(operation ? [operation, ...within] : name && name !== "permissions" ? [name] : [])];
  };
  if (!held)
    return realm.add({ kind: "grant.issue", agent: entry.agent!, parent: parent?.id, terms }, placeOf);
  realm.add({ kind: "grant.renew", grant: held.id, terms }, placeOf);
  return held.id;
}

/** A grant that admins issued and the file does not have is revoked. */
export const grants = defineSection({
  schema: grantEntriesSchema,
  compare(given, realm, { agents = {} }: { agents?: Agents | undefined }) {
    const { state, time } = realm;
    const wanted = new Map(
      Object.entries(given).map(([heading, entry]) => {
        const agent = entry.agent ?? heading;
        if (state.agents.get(agent)?.root !== agent)
          throw realm.fault([heading], "There is no such agent under `agents`");
        if (entry.lastDay && entry.expires !== undefined)
          throw realm.fault([heading, "lastDay"], "Give either `lastDay` or `expires`");
        const expires = entry.lastDay ? endOfDay(state.calendar.timeZone, entry.lastDay) : entry.expires;
        const { name: label, depth, plansOnly } = Object.hasOwn(agents, agent) ? agents[agent]! : {};
        return [
          heading,
          { label: heading === agent ? label : heading, depth, plansOnly, ...entry, agent, expires },
        ];
      }),
    );
    const free = new Set(filedGrants(state));
    const labels = new Set([...wanted.values()].map(({ agent, label }) => `${agent} ${label}`));
    const settled = new Map<string, Grant | undefined>();

    /** The realm's grant for an entry: one that lasts before one that has ended, and one of its label before others. */
    function claim({ agent, label }: GrantEntry, parent: Grant | undefined) {
      const rank = (grant: Grant) =>
        Number(hasEnded(state, grant, time)) * 2 + Number(grant.terms.label !== label);
      const [held] = [...free]
        .filter((grant) => grant.agent === agent && grant.parent === parent?.id)
        .filter(({ terms }) => terms.label === label || !labels.has(`${agent} ${terms.label}`))
        // Renewing a stranger that has ended would bring back whatever was derived from it.
        .filter((grant) => rank(grant) < 3)
        .sort((first, second) => rank(first) - rank(second));
      if (held) free.delete(held);
      return held;
    }

    function settle(heading: string): Grant {
      if (settled.get(heading)) return settled.get(heading)!;
      const entry = wanted.get(heading)!;
      if (settled.has(heading)) throw realm.fault([heading, "parent"], "This grant descends from itself");
      if (entry.parent && !wanted.has(entry.parent))
        throw realm.fault([heading, "parent"], "There is no such heading under `grants`");
      settled.set(heading, undefined);
      const parent = entry.parent ? settle(entry.parent) : undefined;
      const held = claim(entry, parent);
      const terms = termsFor(entry, realm.asOf, held?.terms, parent?.terms);
      const grant = state.grants.get(setGrant(realm, heading, entry, terms, held, parent))!;
      settled.set(heading, grant);
      return grant;
    }

    for (const heading of wanted.keys()) settle(heading);
    for (const grant of free)
      if (!hasEnded(state, grant, time)) realm.add({ kind: "grant.revoke", grant: grant.id }, []);
  },
  write: writeGrants,
});
