import { z } from "zod";
import { currencySchema, decimalsOf, type Money } from "./money";

const RATE_DECIMALS = 12;
const RATE_OF_BASE = 10n ** BigInt(RATE_DECIMALS);
const HOW_TO_WRITE = `Write a rate as a plain decimal with at most ${RATE_DECIMALS} places, as in "0.92"`;

export const rateTableSchema = z.strictObject({
  base: currencySchema,
  /** What one unit of each other currency is worth in the base currency. */
  rates: z.record(
    currencySchema,
    z
      .string(HOW_TO_WRITE)
      .regex(/^(0|[1-9]\d{0,11})(\.\d{1,12})?$/, HOW_TO_WRITE)
      .regex(/[1-9]/, "A rate must be more than zero"),
  ),
});

export type RateTable = z.infer<typeof rateTableSchema>;

/** The table in force, and when two admins signed it. */
export interface Rates extends RateTable {
  signedAt: number;
}

function scaledRate(table: RateTable | undefined, currency: string): bigint | undefined {
  if (currency === table?.base) return RATE_OF_BASE;
  const [whole, fraction = ""] = table?.rates[currency]?.split(".") ?? [];
  return whole === undefined ? undefined : BigInt(whole + fraction.padEnd(RATE_DECIMALS, "0"));
}

/** One minor unit of `from` in minor units of `to`, as an exact fraction. Undefined if either has no rate. */
function worthOf(
  table: RateTable | undefined,
  from: string,
  to: string,
): { times: bigint; over: bigint } | undefined {
  if (from === to) return { times: 1n, over: 1n };
  const [fromRate, toRate] = [scaledRate(table, from), scaledRate(table, to)];
  if (fromRate === undefined || toRate === undefined) return undefined;
  return {
    times: fromRate * 10n ** BigInt(decimalsOf(to)!),
    over: toRate * 10n ** BigInt(decimalsOf(from)!),
  };
}

/** An amount in minor units of another currency. It rounds up, so that splitting never makes a sum count for less. */
export function convert(table: RateTable | undefined, { minor, currency }: Money, to: string) {
  const worth = worthOf(table, currency, to);
  return worth && (minor * worth.times + worth.over - 1n) / worth.over;
}

/** The largest amount in `to`, in minor units, that counts for no more than this. */
export function mostWithin(table: RateTable | undefined, { minor, currency }: Money, to: string) {
  const worth = worthOf(table, currency, to);
  return worth && (minor * worth.times) / worth.over;
}

/** In minor units of the base currency, which may pass `MAX_MINOR`. Undefined if there is no rate. */
export const inBase = (table: RateTable | undefined, amount: Money) =>
  table && convert(table, amount, table.base);
