import { HOLDERS } from "../../kernel/attributes/declared";
import type { Operation } from "../../kernel/catalogue/operation";
import { hasEnded } from "../../kernel/grants/new-link";
import { chainOf, currentOperations, hasRole } from "../../kernel/lookup";
import { DECLARED_UNDER } from "../../kernel/policy/attributes";
import type { Declarations } from "../../kernel/policy/contract";
import type { Group, RealmState } from "../../kernel/state";

const SUGGESTED_PAYEES = 200;
const MAX_TEXT_VALUES = 200;

/** The names that rules and cases can use. */
export interface Vocabulary extends Declarations {
  operations: Operation[];
  agents: string[];
  accounts: string[];
  /** The first of them, as suggestions. */
  payees: string[];
  hasMorePayees: boolean;
  payeeGroups: string[];
  /** The values that agents, payees and accounts have of each text attribute, by its path, where they are few. */
  textValues: Record<string, string[]>;
  groups: string[];
  panels: string[];
  currencies: string[];
  timeZone: string;
  /** Those who can vote, each with the agents whose intents they never may. */
  approvers: { groups: Pick<Group, "id" | "signingLimits">[]; barredFrom: string[] }[];
}

/** What slips are judged by. Names that are left out, as they are away from the realm, are not checked. */
export type KnownNames = Declarations &
  Pick<Vocabulary, "operations"> &
  Partial<Pick<Vocabulary, "agents" | "accounts" | "payees" | "hasMorePayees" | "currencies">>;

/** By enrolled agent: its owner, and whoever issued all of its grants. */
function handsOn(state: RealmState): Map<string, string[]> {
  const issuers = new Map<string, string[]>();
  for (const grant of state.grants.values()) {
    if (state.agents.get(grant.agent)!.root !== grant.agent || hasEnded(state, grant, state.time)) continue;
    const own = chainOf(state, grant.id).flatMap((link) => link.issuers);
    issuers.set(grant.agent, issuers.get(grant.agent)?.filter((id) => own.includes(id)) ?? own);
  }
  return new Map([...issuers].map(([id, people]) => [id, [...people, state.agents.get(id)!.owner]]));
}

function textValuesIn(state: RealmState): Vocabulary["textValues"] {
  const lists = HOLDERS.flatMap((holder) =>
    Object.entries(state.attributes[holder]).flatMap(([name, type]) => {
      if (type !== "text") return [];
      const values = new Set(
        [...state[`${holder}s`].values()].map(({ attributes }) => attributes?.[name] ?? ""),
      );
      return values.size > MAX_TEXT_VALUES ? [] : [[`${DECLARED_UNDER[holder][0]}.${name}`, [...values]]];
    }),
  );
  return Object.fromEntries(lists);
}

export function vocabularyOf(state: RealmState, mostPayees = SUGGESTED_PAYEES): Vocabulary {
  const { rules, attributes, rates, accounts, payees } = state;
  const hands = [...handsOn(state)];
  const limits = [...state.grants.values()].flatMap(({ terms }) =>
    terms.permissions.flatMap((one) => one.limits),
  );
  const operations = currentOperations(state);
  const payeeGroups = new Set<string>();
  for (const { groups } of payees.values()) for (const group of groups) payeeGroups.add(group);
  return {
    rules,
    attributes,
    rates,
    operations,
    agents: [...state.agents.values()].filter(({ id, root }) => id === root).map(({ id }) => id),
    accounts: [...accounts.keys()],
    payees: [...payees.keys()].slice(0, mostPayees),
    hasMorePayees: payees.size > mostPayees,
    payeeGroups: [...payeeGroups],
    textValues: textValuesIn(state),
    groups: [...state.groups.keys()],
    panels: [...state.oversight.panels.keys()],
    currencies: [...new Set([...accounts.values(), ...limits].flatMap(({ currency }) => currency ?? []))],
    timeZone: state.calendar.timeZone,
    approvers: [...state.people.values()]
      .filter((person) => hasRole(person, "approver"))
      .map(({ id, groups }) => ({
        groups: groups.flatMap((group) => state.groups.get(group) ?? []),
        barredFrom: hands.flatMap(([agent, people]) => (people.includes(id) ? agent : [])),
      })),
  };
}
