import { perOperation, valueSchema } from "../../catalogue/action";
import { isPlanRead, paramOfType } from "../../catalogue/operation";
import type { Param } from "../../catalogue/param";
import { money } from "../../money/money";
import { charge, UNUSED } from "../language/bound";
import type { Expression, ExpressionOf, Position } from "../language/form";
import { MAX_LIST_LENGTH } from "../language/limits";
import type { Unit } from "../language/link";
import { BANK, OPERATOR, OWNED, PRIVATE, type Origins } from "../language/origins";
import { OUTCOME } from "../language/services";
import { boundProvisions, type Provision } from "../language/surface";
import {
  listOf,
  mayBeNull,
  NEVER,
  NOTHING,
  NULL,
  present,
  TEXT,
  typesWithin,
  unify,
  type Type,
} from "../language/types";
import {
  literalOf,
  placed,
  REFUSED,
  whole,
  type Checked,
  type Checker,
  type Placed,
  type Site,
} from "./checker";
import { headerLine } from "./header";
import { cellFrom, join, type Label } from "./labels";
import { checkFields, fieldOf } from "./values";

type Arguments = Map<string, Placed>;

const valueSchemas = perOperation(
  ({ params }) => new Map(Object.entries(params).map(([name, param]) => [name, valueSchema(param)])),
);

export const siteId = (unit: Unit, { at, operation }: ExpressionOf<"cross">) =>
  `${operation}@${unit.library ?? ""}:${at}`;

/** Inferred ⊆ declared ⊆ granted, by provision key. */
export function checkCrossing(checker: Checker, node: ExpressionOf<"cross">, isAttempted = false): Checked {
  const args = checkArguments(checker, node);
  const provision = checker.surface.provisions.get(node.operation);
  if (!provision) return checker.ungranted(node.at);
  if (provision === "unbound") return checker.refuse("binding", node.at);

  const { operation, service } = provision;
  const declared = checker.declared.get(node.operation);
  if (!declared) checker.refuse("undeclared", node.at, [headerLine(provision)]);
  if (node.emit !== (operation.class === "emit"))
    checker.refuse(node.emit ? "noEmitPrefix" : "emitPrefix", node.at);
  if (isAttempted && operation.class === "read") checker.refuse("attempt", node.at);
  if (!node.awaited && !isAttempted) checker.refuse("awaiting", node.at);
  if (checker.callbacks > 0) checker.refuse("impureCallback", node.at);
  if (args === "refused") return REFUSED;
  if (args === "not a record") return checker.refuse("oneArgument", node.args.at);

  checkSignature(checker, provision, args, node.args.at);
  const price = operation.exposure && args.get(operation.exposure.amount);
  if (declared?.bound && price?.type.kind === "Money" && literalOf(price) !== undefined) {
    const amount = money(String(literalOf(price)));
    const { each, total } = declared.bound;
    if (!charge({ ...declared.bound, calls: 1 }, UNUSED, amount))
      checker.about(operation.exposure!.amount, () =>
        checker.refuse("amount", price.at, [`each: "${each}"`, `total: "${total}"`]),
      );
  }
  checker.counts = checker.counts?.map((count, index) => (index === declared?.index ? count + 1 : count));
  recordSite(checker, node, provision, args, isAttempted);

  // The bank's answer can turn on a balance, so an outcome is as private as one.
  if (isAttempted)
    return { type: OUTCOME, label: ownLabel(checker, args, paramOfType(operation, "payee"), OPERATOR) };
  const given = [...args.values()].map(whole).reduce(join, 0);
  // A declassifier vouches for its result, but what was private stays so.
  const inherited = service.declassifies ? cellFrom(given, (origins) => origins & PRIVATE) : given;
  const isOfOnePayee = service.origins & BANK && service.filters?.includes("payee");
  const label = isOfOnePayee
    ? ownLabel(checker, args, "payee", service.origins & ~BANK)
    : join(service.origins, inherited);
  const { result } = service;
  if (result === NULL && checker.surface.rules >= 2) return { type: NOTHING, label };
  return { type: result.kind === "list" ? listOf(result.of, limitOf(checker, args)) : result, label };
}

/** `attempt(emit.payments.send(…))` is counted, bounded and labelled as the call itself is. */
export function checkAttempt(checker: Checker, [call, extra]: Expression[], at: Position): Checked {
  return call?.is === "cross" && !extra ? checkCrossing(checker, call, true) : checker.refuse("attempt", at);
}

/** The label of bank data about the payee in one argument. How that payee was chosen tells it nothing more. */
function ownLabel(checker: Checker, args: Arguments, payee: string | undefined, origins: Origins): Label {
  const own = checker.owners.originOf(args.get(payee ?? "")?.identity);
  return [...args]
    .map(([name, value]) => (name === payee ? cellFrom(whole(value), (all) => all & ~PRIVATE) : whole(value)))
    .reduce(join, origins | own);
}

function checkArguments(
  checker: Checker,
  { args }: ExpressionOf<"cross">,
): Arguments | "refused" | "not a record" {
  if (args.is === "record") {
    // Written in place, each argument keeps its own origins and position.
    checker.spend(args.at, 1, 1);
    return checkFields(checker, args);
  }
  const record = checker.expression(args);
  if (record.type === NEVER) return "refused";
  if (record.type.kind !== "record") return "not a record";
  const names = [...record.type.fields.keys()];
  return new Map(names.map((name) => [name, placed(fieldOf(checker, record, name, args.at), args.at)]));
}

function checkSignature(checker: Checker, provision: Provision, args: Arguments, at: Position): void {
  const { service } = provision;
  const names = Object.keys(service.params);
  const missing = names.filter((name) => !args.has(name) && !mayBeNull(service.params[name]!));
  if (missing.length > 0) checker.refuse("missingArgument", at, missing);

  for (const [name, argument] of args) {
    const type = service.params[name];
    if (type) checker.about(name, () => checkArgument(checker, provision, name, argument));
    else checker.refuse("unknownArgument", argument.at, names);
  }
}

function checkArgument(
  checker: Checker,
  { operation, service }: Provision,
  name: string,
  argument: Placed,
): void {
  const [param, given] = [service.params[name]!, present(argument.type)];
  // A list's length, like a text's, is checked when it runs. Cutting it to fit would drop items unseen.
  const list = present(param);
  const type =
    list.kind === "list" && given.kind === "list" ? unify(param, listOf(list.of, MAX_LIST_LENGTH))! : param;
  if (present(type).kind === "handle" && given !== NEVER && given.kind !== "handle") {
    checker.refuse("handle", argument.at, sourcesOf(checker, present(type)));
  } else if (service.filters?.includes(name) && mayBeNull(argument.type)) {
    checker.refuse("nullFilter", argument.at);
  } else if (checker.expect(argument, argument.at, type) && literalOf(argument) !== undefined) {
    const defined = operation.params[name];
    if (defined && !valueSchemas(operation).get(name)!.safeParse(literalOf(argument)).success)
      checker.refuse("argumentValue", argument.at, valuesOf(defined));
  }
}

function valuesOf(param: Param): string[] {
  if (param.type === "text") return [`at most ${param.maxLength} characters`];
  if (param.type === "integer") return [`${param.min} to ${param.max}`];
  return param.type === "choice" ? param.values : [];
}

function sourcesOf(checker: Checker, handle: Type): string[] {
  return boundProvisions(checker.surface)
    .filter(({ service }) => typesWithin(service.result).includes(handle))
    .map(({ operation }) => operation.name);
}

function limitOf(checker: Checker, args: Arguments): number {
  const limit = args.get("limit");
  const value = literalOf(limit);
  if (!limit || typeof value !== "number") return MAX_LIST_LENGTH;
  if (value >= 1 && value <= MAX_LIST_LENGTH) return value;
  checker.about("limit", () => checker.refuse("argumentValue", limit.at, [`1 to ${MAX_LIST_LENGTH}`]));
  return 1;
}

function recordSite(
  checker: Checker,
  node: ExpressionOf<"cross">,
  provision: Provision,
  args: Arguments,
  isAttempted: boolean,
): void {
  const recipient = provision.isMail ? args.get(paramOfType(provision.operation, "payee") ?? "") : undefined;
  const own = checker.owners.originOf(recipient?.identity) & OWNED;
  const { unit, caller } = checker.frame;
  const id = siteId(unit, node);
  const earlier = checker.sites.get(id);
  const control = [caller, checker.control, checker.survival].reduce(join, earlier?.control ?? 0);
  const joined: Site["args"] = new Map();
  for (const name of Object.keys(provision.service.params)) {
    const [now, before] = [args.get(name), earlier?.args.get(name)];
    if (!now && !before) continue;
    const agrees = !earlier || JSON.stringify(before?.known) === JSON.stringify(now?.known);
    const label = now ? whole(now) : 0;
    joined.set(name, {
      label: join(label, before?.label ?? 0),
      told: join(own ? cellFrom(label, (origins) => origins & ~own) : label, before?.told ?? 0),
      known: agrees ? now?.known : undefined,
    });
  }
  const entry = checker.entry ?? node.at;
  checker.sites.set(id, {
    provision,
    library: unit.library,
    at: node.at,
    entry,
    control,
    isAttempted,
    args: joined,
  });
}

/** Whether text in this argument leaves the realm. */
export function isOutboundText({ operation, service }: Provision, name: string): boolean {
  const type = present(service.params[name]!);
  return !isPlanRead(operation) && (type.kind === "list" ? type.of : type) === TEXT;
}
