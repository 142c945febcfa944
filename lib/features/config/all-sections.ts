import { z } from "zod";
import type { ChangeKind } from "../../kernel/all-changes";
import type { PartKind } from "../../kernel/signing/parts";
import type { Section } from "./section";
import { accounts } from "./sections/accounts";
import { agents } from "./sections/agents";
import { budgets } from "./sections/budgets";
import { attributes } from "./sections/attributes";
import { businessDays, timeZone } from "./sections/calendar";
import { channels } from "./sections/channels";
import { checks } from "./sections/checks";
import { connectors } from "./sections/connectors";
import { deputies } from "./sections/deputies";
import { directory } from "./sections/directory";
import { drafters } from "./sections/drafters";
import { escalationGroup } from "./sections/escalation";
import { expectedDebits } from "./sections/expected-debits";
import { grants } from "./sections/grants";
import { groups } from "./sections/groups";
import { libraries } from "./sections/libraries";
import { operations } from "./sections/operations";
import { panels } from "./sections/panels";
import { payees } from "./sections/payees";
import { people } from "./sections/people";
import { rates } from "./sections/rates";
import { reviewers } from "./sections/reviewers";
import { rules } from "./sections/rules";
import { settings } from "./sections/settings";
import { witnessing } from "./sections/witnessing";

/** The headings of the realm file, in the order that they are compared: each after those that it may name. */
const SECTIONS = {
  groups,
  people,
  settings,
  escalationGroup,
  deputies,
  timeZone,
  businessDays,
  rates,
  attributes,
  connectors,
  operations,
  accounts,
  payees,
  agents,
  reviewers,
  panels,
  grants,
  rules,
  budgets,
  libraries,
  expectedDebits,
  checks,
  channels,
  witnessing,
  drafters,
  directory,
};

export type SectionName = keyof typeof SECTIONS;

export type Config = { [Name in SectionName]?: z.output<(typeof SECTIONS)[Name]["schema"]> | undefined };

export const sections = Object.entries(SECTIONS) as [SectionName, Section<unknown, Config>][];

export const configSchema = z.strictObject(
  Object.fromEntries(sections.map(([name, { schema }]) => [name, schema.optional()])),
) as unknown as z.ZodType<Config>;

const STOP = { not: "A stop, or its end. A file must never undo one" };
const ACT = { not: "Done once, to something that has happened" };
const KEY = { not: "Its holder makes the key, and it is signed on its own" };

/** Which section makes each kind of change, or why none does. A new kind does not compile until it is here. */
export const COVERAGE: { [Kind in ChangeKind]: Kind extends PartKind ? SectionName : { not: string } } = {
  "account.set": "accounts",
  "agent.enforce": "agents",
  "agent.enrol": "agents",
  "agent.observe": "agents",
  "agent.reinstate": STOP,
  "agent.suspend": STOP,
  "agent.update": "agents",
  "attachments.erase": ACT,
  "budget.remove": "budgets",
  "budget.set": "budgets",
  "attributes.set": "attributes",
  "calendar.set": "timeZone",
  "channel.remove": "channels",
  "channel.set": "channels",
  "checks.set": "checks",
  "config.apply": { not: "It is the file's whole difference" },
  "connector.set": "connectors",
  "cover.end": "deputies",
  "cover.set": "deputies",
  "directory.remove": "directory",
  "directory.set": "directory",
  "drafter.remove": "drafters",
  "drafter.set": "drafters",
  "escalation.set": "escalationGroup",
  "expectation.remove": "expectedDebits",
  "expectation.set": "expectedDebits",
  "freeze.lift": STOP,
  "freeze.set": STOP,
  "grant.issue": "grants",
  "grant.renew": "grants",
  "grant.revoke": "grants",
  "group.set": "groups",
  "hold.lift": STOP,
  "hold.place": STOP,
  "key.retire": KEY,
  "key.rotate": KEY,
  "library.publish": "libraries",
  "log.succeed": ACT,
  "operation.define": "operations",
  "outage.acknowledge": ACT,
  "outcome.resolve": ACT,
  "outcomes.resolve": ACT,
  "panel.set": "panels",
  "payees.set": "payees",
  "person.enrol": "people",
  "person.key": KEY,
  "person.reinstate": STOP,
  "person.suspend": STOP,
  "person.update": "people",
  "policy.publish": "rules",
  "policy.shadow": { not: "One admin's trial, which decides nothing" },
  "probation.end": { not: "Its result is the agent's `models`" },
  "rates.set": "rates",
  "reviewer.set": "reviewers",
  "reviewer.suspend": STOP,
  "settings.set": "settings",
  "witnessing.set": "witnessing",
};
