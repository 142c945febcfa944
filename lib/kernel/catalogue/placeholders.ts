import { formatDecimal, money, type Money } from "../money/money";
import { holdsMoney } from "./amounts";
import type { BankAccount } from "./bank-account";
import { isSealed, isStructure, type Param, type Params, type ParamValue } from "./param";

/** An amount that goes into JSON as a number, digit for digit. */
export class Decimal {
  readonly digits: string;

  constructor(digits: string) {
    this.digits = digits;
  }

  toString(): string {
    return this.digits;
  }

  /** For JSON that a library writes. Rather than be rounded, an amount of 16 digits stays text. */
  toJSON(): number | string {
    const decimals = this.digits.split(".")[1]?.length ?? 0;
    return this.digits.replace(".", "").length <= 15 || decimals === 0 ? Number(this.digits) : this.digits;
  }
}

/** The value of each placeholder. One for an optional parameter that was left out is absent. */
export type Values = ReadonlyMap<string, ParamValue | Decimal>;

interface Placeholder {
  freeText: boolean;
  isStructure?: boolean;
  /** For a list, what `$each` goes through. */
  items?: Param | undefined;
}

export type Placeholders = ReadonlyMap<string, Placeholder>;

const BANK_PARTS = ["name", "iban", "bic", "routingNumber", "sortCode", "accountNumber"];
const MONEY_PARTS = ["decimal", "number", "minor", "currency", "currencyLower"] as const;
const PARTS: Partial<Record<Param["type"], readonly string[]>> = {
  money: MONEY_PARTS,
  payee: BANK_PARTS,
  account: BANK_PARTS,
};

const isJson = (param: Param) => param.type === "text" && param.json === true;

/** The placeholders that one parameter gives, under this name. */
export function* placeholdersUnder(name: string, param: Param): Generator<[string, Placeholder]> {
  const items = param.type === "list" ? param.items : undefined;
  yield [
    name,
    {
      freeText: isSealed(param) || param.type === "record",
      isStructure: isStructure(param) || isJson(param),
      items,
    },
  ];
  for (const part of PARTS[param.type] ?? []) yield [`${name}.${part}`, { freeText: part === "name" }];
  if (param.type !== "object") return;
  for (const [field, member] of Object.entries(param.fields))
    yield* placeholdersUnder(`${name}.${field}`, member);
}

export const placeholdersOf = (params: Record<string, Param>): Placeholders =>
  new Map([
    ["intent.id", { freeText: false }],
    ["intent.agent", { freeText: false }],
    ...(Object.values(params).some(holdsMoney)
      ? placeholdersUnder("intent.amount", { type: "money", label: "" })
      : []),
    ...Object.entries(params).flatMap(([name, param]) => [...placeholdersUnder(`params.${name}`, param)]),
  ]);

type Named = [string, ParamValue | Decimal];

function* partsOf(name: string, amount: Money): Generator<Named> {
  const [decimal, { currency }] = [formatDecimal(amount), amount];
  const parts: Record<(typeof MONEY_PARTS)[number], Named[1]> = {
    decimal,
    number: new Decimal(decimal),
    minor: Number(amount.minor),
    currency,
    currencyLower: currency.toLowerCase(),
  };
  yield [name, `${decimal} ${currency}`];
  for (const part of MONEY_PARTS) yield [`${name}.${part}`, parts[part]];
}

/** With JSON text, wherever it stands, replaced by its value. */
function asSent(param: Param, value: ParamValue): ParamValue {
  if (isJson(param)) return JSON.parse(value as string) as ParamValue;
  if (param.type === "list") return (value as ParamValue[]).map((item) => asSent(param.items, item));
  if (param.type !== "object") return value;
  const fields = Object.entries(value as Params).map(([name, field]) => [
    name,
    asSent(param.fields[name]!, field),
  ]);
  return Object.fromEntries(fields) as Params;
}

/** The values of the placeholders of one parameter. A list's items are named `NAME[0]` and so on, for `$each`. */
function* valuesUnder(name: string, param: Param, value: ParamValue): Generator<Named> {
  if (param.type === "money") return yield* partsOf(name, money(value as string));
  yield [name, asSent(param, value)];
  if (param.type === "list")
    for (const [position, item] of (value as ParamValue[]).entries())
      yield* valuesUnder(`${name}[${position}]`, param.items, item);
  if (param.type === "object")
    for (const [field, member] of Object.entries(value as Params))
      yield* valuesUnder(`${name}.${field}`, param.fields[field]!, member);
}

/** What one action gives its templates. `holders` has the registered details behind payee and account parameters. */
export function valuesOf(
  definitions: Record<string, Param>,
  intent: { id: string; agent: string; params: Params; amount?: Money | undefined },
  holders: Record<string, { name: string; account: BankAccount } | undefined>,
): Values {
  const values = new Map<Named[0], Named[1]>([
    ["intent.id", intent.id],
    ["intent.agent", intent.agent],
    ...(intent.amount ? partsOf("intent.amount", intent.amount) : []),
  ]);
  for (const [name, value] of Object.entries(intent.params)) {
    for (const named of valuesUnder(`params.${name}`, definitions[name]!, value)) values.set(...named);
    for (const [part, text] of Object.entries({ name: holders[name]?.name, ...holders[name]?.account }))
      if (text !== undefined) values.set(`params.${name}.${part}`, text);
  }
  return values;
}
