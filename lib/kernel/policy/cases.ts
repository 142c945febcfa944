import { z } from "zod";
import { attributeValuesSchema, checkValues, HOLDERS } from "../attributes/declared";
import { localTimeSchema } from "../calendar/realm-calendar";
import { exposureOf, valueSchema } from "../catalogue/action";
import {
  countrySchema,
  idSchema,
  labelSchema,
  operationNameSchema,
  paramNameSchema,
  textSchema,
} from "../catalogue/names";
import { paramOfType, type Operation } from "../catalogue/operation";
import { holdsMoney } from "../catalogue/amounts";
import { isSealed, structureValueSchema, type Params } from "../catalogue/param";
import { caseFactsSchema, NO_CASE } from "../intents/case-facts";
import { amountOrZeroSchema, formatMoney, money, type Money } from "../money/money";
import { isRefusal, refuse, type Refusal } from "../refusal";
import { NAME_CHECKS, ORIGINS, SCREENINGS, SOURCES } from "./attributes";
import type { CompiledPolicy, Declarations, PolicyRequest, PolicyResult } from "./contract";
import { extrasOf, NO_DECLARATIONS } from "./extras";

/** What the rules make of an action, from the most lenient to the strictest. */
export const OUTCOMES = ["allow", "flag", "delay", "review", "hold", "deny"] as const;
export type CaseOutcome = (typeof OUTCOMES)[number];

export function outcomeOf(result: PolicyResult): CaseOutcome {
  if (result.effect === "deny") return "deny";
  if (result.lacksRate) return "hold";
  return OUTCOMES.findLast((outcome) => result.obligations.some(({ kind }) => kind === outcome)) ?? "allow";
}

/** An imagined action. Whatever it leaves out is unremarkable. */
export const trialSchema = z.strictObject({
  agent: idSchema,
  operation: operationNameSchema,
  params: z.record(paramNameSchema, z.union([textSchema(8000), z.int(), z.boolean(), structureValueSchema])),
  payee: z
    .strictObject({
      groups: z.array(idSchema).max(50),
      country: countrySchema,
      payments: z.int().min(0),
      median: amountOrZeroSchema,
      detailsAgeDays: z.int().min(0),
      detailsChanged: z.boolean(),
      nameCheck: z.enum(NAME_CHECKS),
      screening: z.enum(SCREENINGS),
    })
    .partial()
    .optional(),
  /** The facts of its record, for an operation that looks one up. */
  record: z.record(paramNameSchema, z.union([textSchema(1000), z.int(), z.boolean()])).optional(),
  attributes: z.partialRecord(z.enum(HOLDERS), attributeValuesSchema).optional(),
  time: localTimeSchema.partial().optional(),
  businessCase: caseFactsSchema.partial().optional(),
  risk: z.int().min(0).max(100).optional(),
  probation: z.boolean().optional(),
  duplicate: z.boolean().optional(),
  subAgent: z.boolean().optional(),
  source: z.enum(SOURCES).optional(),
  origins: z.array(z.enum(ORIGINS)).max(ORIGINS.length).optional(),
});

export const caseSchema = trialSchema.extend({
  name: labelSchema,
  expect: z.enum(OUTCOMES),
  /** Rules that must be among the deciding ones. */
  rules: z.array(idSchema).max(50).optional(),
});

export const casesSchema = z.array(caseSchema).max(500, "A policy has at most 500 cases");

export type Trial = z.infer<typeof trialSchema>;
export type PolicyCase = z.infer<typeof caseSchema>;

export const UNREMARKABLE_PAYEE = {
  groups: [] as string[],
  country: "DE",
  payments: 10,
  detailsAgeDays: 365,
  detailsChanged: false,
  nameCheck: "match",
  screening: "clear",
} as const;

/** Text is left out, since no rule can read it. A list or an object matters only for its amounts. */
export const UNREMARKABLE_TIME = { hour: 12, weekday: "wed", businessDay: true } as const;

/** Text is left out, since no rule can read it. */
function readableParams(operation: Operation, given: Params): Params | Refusal {
  const invalid = (name: string, message: string) =>
    refuse("invalid", "invalid_params", `${name}: ${message}`, `params.${name}`);
  const unknown = Object.keys(given).find((name) => !operation.order.includes(name));
  if (unknown) return invalid(unknown, `${operation.name} has no such parameter`);
  const entries = [];
  for (const name of operation.order) {
    const param = operation.params[name]!;
    if ((isSealed(param) && !holdsMoney(param)) || (given[name] === undefined && param.optional)) continue;
    if (given[name] === undefined) return invalid(name, "A value is needed");
    const parsed = valueSchema(param).safeParse(given[name]);
    if (!parsed.success) return invalid(name, parsed.error.issues[0]!.message);
    entries.push([name, parsed.data]);
  }
  return Object.fromEntries(entries);
}

/** A fact that the case leaves out is false, zero or empty, and an amount is the action's own. */
function readableFacts({ record }: Operation, given: Params, exposure: Money | undefined): Params | Refusal {
  const invalid = (name: string, message: string) =>
    refuse("invalid", "invalid_params", `${name}: ${message}`, `record.${name}`);
  const unknown = Object.keys(given).find((name) => !Object.hasOwn(record?.facts ?? {}, name));
  if (unknown) return invalid(unknown, "The operation looks up no such fact");
  const usual = { text: "", boolean: false, integer: 0, money: exposure && formatMoney(exposure) };
  const schemas = { text: z.string(), boolean: z.boolean(), integer: z.int(), money: amountOrZeroSchema };
  const facts: Params = {};
  for (const [name, { type, optional }] of Object.entries(record?.facts ?? {})) {
    if (optional && given[name] === undefined) continue;
    const parsed = schemas[type].safeParse(given[name] ?? usual[type]);
    if (!parsed.success) return invalid(name, parsed.error.issues[0]!.message);
    facts[name] = parsed.data;
  }
  return facts;
}

export function requestOf(
  trial: Trial,
  operations: readonly Operation[],
  realm = NO_DECLARATIONS,
): PolicyRequest | Refusal {
  const operation = operations.find(({ name }) => name === trial.operation);
  if (!operation)
    return refuse("invalid", "unknown_operation", `There is no operation ${trial.operation}`, "operation");
  const params = readableParams(operation, trial.params);
  if (isRefusal(params)) return params;
  const payeeParam = paramOfType(operation, "payee");
  // A refund or a repair has a beneficiary, who stands here as somebody outside the register.
  const beneficiary = operation.bankRecord && realm.rules >= 2 ? "" : undefined;
  const payeeId = (params[payeeParam ?? ""] as string | undefined) ?? beneficiary;
  if (trial.payee && payeeId === undefined)
    return refuse("invalid", "invalid_params", "This action names no payee", "payee");
  const exposure = exposureOf(operation, params);
  const record = readableFacts(operation, trial.record ?? {}, exposure);
  if (isRefusal(record)) return record;
  const { attributes = {} } = trial;
  for (const holder of HOLDERS) {
    const unfit = checkValues(realm.attributes, holder, {
      id: "in this case",
      attributes: attributes[holder],
    });
    if (unfit) return unfit;
  }
  const { median: usual, ...payee } = trial.payee ?? {};
  const median = usual === undefined ? exposure : money(usual);
  if (median && median.currency !== exposure?.currency)
    return refuse(
      "invalid",
      "invalid_params",
      "The usual amount is in the action's currency",
      "payee.median",
    );
  return {
    agent: trial.agent,
    subAgent: trial.subAgent ?? false,
    operation,
    params,
    exposure,
    record: operation.record && record,
    payee: payeeId === undefined ? undefined : { id: payeeId, ...UNREMARKABLE_PAYEE, ...payee },
    risk: trial.risk ?? 0,
    probation: trial.probation ?? false,
    duplicate: trial.duplicate ?? false,
    source: trial.source ?? "envelope",
    origins: trial.origins?.toSorted() ?? ["author"],
    extras: extrasOf(realm, {
      exposure,
      account: params[paramOfType(operation, "account") ?? ""] as string | undefined,
      attributes,
      medianMinor: usual === undefined && payee.payments === 0 ? 0n : (median?.minor ?? 0n),
      time: { ...UNREMARKABLE_TIME, ...trial.time },
      case: { ...NO_CASE, ...trial.businessCase },
    }),
  };
}

export interface CaseResult {
  name: string;
  /** Why the case fails, if it does. */
  failure?: string;
}

function failureOf(
  policy: CompiledPolicy,
  saved: PolicyCase,
  operations: readonly Operation[],
  realm: Declarations,
): string | undefined {
  const request = requestOf(saved, operations, realm);
  if (isRefusal(request)) return request.message;
  const result = policy.evaluate(request);
  const outcome = outcomeOf(result);
  const deciding = result.rules.length > 0 ? ` (${result.rules.join(", ")})` : "";
  if (outcome !== saved.expect) return `Expected ${saved.expect}, but the rules say ${outcome}${deciding}`;
  const absent = saved.rules?.find((rule) => !result.rules.includes(rule));
  return absent && `The rule ${absent} is not among those that decide${deciding}`;
}

export function runCases(
  policy: CompiledPolicy,
  cases: readonly PolicyCase[],
  operations: readonly Operation[],
  realm = NO_DECLARATIONS,
): CaseResult[] {
  return cases.map((saved) => ({ name: saved.name, failure: failureOf(policy, saved, operations, realm) }));
}
