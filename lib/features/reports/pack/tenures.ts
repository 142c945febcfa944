import type { Entry } from "../../../kernel/all-commands";
import { canonical } from "../../../kernel/crypto/canonical";
import { chainTo, type Grant } from "../../../kernel/grants/grant";
import type { Terms } from "../../../kernel/grants/terms";
import { chainOf } from "../../../kernel/lookup";
import type { RealmState } from "../../../kernel/state";
import { personOfEntry } from "../../evidence/landmarks-projection";

/** Somebody held something from one time until another, or until now. */
export interface Tenure {
  holder: string;
  held: string;
  from: number;
  until: number | undefined;
  /** Of a grant. */
  terms?: Terms | undefined;
  /** When an action last went under the grant, or the person last signed or asked for something, within this time. */
  lastUse?: number | undefined;
}

type Holding = Pick<Tenure, "holder" | "held" | "terms"> & { user: string; starts?: number; ends?: number };

/** Every grant is compared again after each change, and nearly all have the terms that they had. */
const permissionTexts = new WeakMap<Terms, string>();

function permissionsOf(terms: Terms): string {
  if (!permissionTexts.has(terms)) permissionTexts.set(terms, canonical(terms.permissions));
  return permissionTexts.get(terms)!;
}

function grantHolding(state: RealmState, grant: Grant): [string, Holding][] {
  const chain = chainTo(state.grants, grant);
  if (chain.some(({ revokedAt }) => revokedAt !== undefined)) return [];
  const starts = Math.max(...chain.map(({ terms }) => terms.notBefore));
  const ends = Math.min(...chain.map(({ terms }) => terms.expires));
  const held = `Grant ${grant.id.slice(0, 12)}: ${grant.terms.label}`;
  return [
    [
      `${held} ${starts} ${ends} ${permissionsOf(grant.terms)}`,
      { holder: grant.agent, held, terms: grant.terms, user: `grant ${grant.id}`, starts, ends },
    ],
  ];
}

function holdingsIn(state: RealmState): Map<string, Holding> {
  const ofPeople = [...state.people.values()]
    .filter(({ suspended }) => !suspended)
    .flatMap(({ id, roles, groups }) =>
      [...roles.map((role) => `Role ${role}`), ...groups.map((group) => `Group ${group}`)].map(
        (held): [string, Holding] => [`${id} ${held}`, { holder: id, held, user: `person ${id}` }],
      ),
    );
  return new Map([...ofPeople, ...[...state.grants.values()].flatMap((grant) => grantHolding(state, grant))]);
}

/** Follows who holds which role, group and grant as a log is folded. */
export function tenureRegister() {
  const all: Tenure[] = [];
  const open = new Map<string, Tenure>();
  /** By the grant or the person whose use counts for them. */
  const byUser = new Map<string, Tenure[]>();

  function begin([key, { holder, held, terms, user, starts = 0, ends }]: [string, Holding], time: number) {
    if (open.has(key)) return;
    const tenure = { holder, held, terms, from: Math.max(time, starts), until: ends };
    open.set(key, tenure);
    all.push(tenure);
    byUser.set(user, [...(byUser.get(user) ?? []), tenure]);
  }

  return {
    afterChange(state: RealmState) {
      const holdings = holdingsIn(state);
      for (const [key, tenure] of open) {
        if (holdings.has(key)) continue;
        tenure.until = Math.min(tenure.until ?? Infinity, state.time);
        open.delete(key);
      }
      for (const holding of holdings) begin(holding, state.time);
    },
    /** A new grant ends nothing, and there can be very many, so it skips the comparison. */
    afterGrant(state: RealmState, grant: string) {
      for (const holding of grantHolding(state, state.grants.get(grant)!)) begin(holding, state.time);
    },
    noteUse(state: RealmState, entry: Entry) {
      const users =
        entry.type === "token.spent"
          ? chainOf(state, state.intents.get(entry.intent!)!.grant).map(({ id }) => `grant ${id}`)
          : [`person ${personOfEntry(entry) ?? ""}`];
      for (const tenure of users.flatMap((user) => byUser.get(user) ?? []))
        if (entry.time < (tenure.until ?? Infinity)) tenure.lastUse = entry.time;
    },
    during: (from: number, to: number) =>
      all.filter((tenure) => Math.max(tenure.from, from) < Math.min(tenure.until ?? Infinity, to)),
  };
}
