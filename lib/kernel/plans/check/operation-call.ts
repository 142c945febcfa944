import { perOperation, valueSchema } from "../../catalogue/action";
import { isPlanRead } from "../../catalogue/operation";
import { money } from "../../money/money";
import { charge, UNUSED } from "../language/bound";
import type { ExpressionOf, Position } from "../language/form";
import { MAX_LIST_LENGTH } from "../language/limits";
import type { Unit } from "../language/link";
import { BANK } from "../language/origins";
import { boundProvisions, type Provision } from "../language/surface";
import { listOf, mayBeNull, NEVER, present, TEXT, typesWithin, type Type } from "../language/types";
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
import { cellFrom, join } from "./labels";
import { checkFields, fieldOf } from "./values";

type Arguments = Map<string, Placed>;

const valueSchemas = perOperation(
  ({ params }) => new Map(Object.entries(params).map(([name, param]) => [name, valueSchema(param)])),
);

export const siteId = (unit: Unit, { at, operation }: ExpressionOf<"cross">) =>
  `${operation}@${unit.library ?? ""}:${at}`;

/** Inferred ⊆ declared ⊆ granted, by provision key. */
export function checkCrossing(checker: Checker, node: ExpressionOf<"cross">): Checked {
  const args = checkArguments(checker, node);
  const provision = checker.surface.provisions.get(node.operation);
  if (!provision) return checker.ungranted(node.at);
  if (provision === "unbound") return checker.refuse("binding", node.at);

  const { operation, service } = provision;
  const declared = checker.declared.get(node.operation);
  if (!declared) checker.refuse("undeclared", node.at, [headerLine(provision)]);
  if (node.emit !== (operation.class === "emit"))
    checker.refuse(node.emit ? "noEmitPrefix" : "emitPrefix", node.at);
  if (!node.awaited) checker.refuse("awaiting", node.at);
  if (checker.callbacks > 0) checker.refuse("impureCallback", node.at);
  if (args === "refused") return REFUSED;
  if (args === "not a record") return checker.refuse("oneArgument", node.args.at);

  checkSignature(checker, provision, args, node.args.at);
  const price = operation.exposure && args.get(operation.exposure.amount);
  if (declared?.bound && price?.type.kind === "Money" && literalOf(price) !== undefined) {
    const amount = money(String(literalOf(price)));
    if (!charge({ ...declared.bound, calls: 1 }, UNUSED, amount)) checker.refuse("amount", price.at);
  }
  checker.counts = checker.counts?.map((count, index) => (index === declared?.index ? count + 1 : count));
  recordSite(checker, node, provision, args);

  const given = [...args.values()].map(whole).reduce(join, 0);
  // A declassifier vouches for its result, but what was private stays so.
  const label = join(service.origins, service.declassifies ? cellFrom(given, BANK) : given);
  const { result } = service;
  return { type: result.kind === "list" ? listOf(result.of, limitOf(checker, args)) : result, label };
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

function checkSignature(
  checker: Checker,
  { operation, service }: Provision,
  args: Arguments,
  at: Position,
): void {
  const names = Object.keys(service.params);
  const missing = names.filter((name) => !args.has(name) && !mayBeNull(service.params[name]!));
  if (missing.length > 0) checker.refuse("missingArgument", at, missing);

  for (const [name, argument] of args) {
    const type = service.params[name];
    const given = present(argument.type);
    if (!type) checker.refuse("unknownArgument", argument.at, names);
    else if (present(type).kind === "handle" && given !== NEVER && given.kind !== "handle") {
      checker.refuse("handle", argument.at, sourcesOf(checker, present(type)));
    } else if (checker.expect(argument, argument.at, type) && literalOf(argument) !== undefined) {
      const param = operation.params[name];
      if (param && !valueSchemas(operation).get(name)!.safeParse(literalOf(argument)).success) {
        checker.refuse("argumentValue", argument.at, param.type === "choice" ? param.values : []);
      }
    }
  }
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
  checker.refuse("argumentValue", limit.at, [`1 to ${MAX_LIST_LENGTH}`]);
  return 1;
}

function recordSite(
  checker: Checker,
  node: ExpressionOf<"cross">,
  provision: Provision,
  args: Arguments,
): void {
  const { unit, caller } = checker.frame;
  const id = siteId(unit, node);
  const earlier = checker.sites.get(id);
  const control = [caller, checker.control, checker.survival].reduce(join, earlier?.control ?? 0);
  const joined: Site["args"] = new Map();
  for (const name of Object.keys(provision.service.params)) {
    const [now, before] = [args.get(name), earlier?.args.get(name)];
    if (!now && !before) continue;
    const agrees = !earlier || JSON.stringify(before?.known) === JSON.stringify(now?.known);
    joined.set(name, {
      label: join(now ? whole(now) : 0, before?.label ?? 0),
      known: agrees ? now?.known : undefined,
    });
  }
  const entry = checker.entry ?? node.at;
  checker.sites.set(id, { provision, library: unit.library, at: node.at, entry, control, args: joined });
}

/** Whether text in this argument leaves the realm. */
export function isOutboundText({ operation, service }: Provision, name: string): boolean {
  return !isPlanRead(operation) && present(service.params[name]!) === TEXT;
}
