/** The sandbox's money is `play`. Any other connector's is taken to be `real`. */
export const MONEY_KINDS = ["play", "real"] as const;
export type MoneyKind = (typeof MONEY_KINDS)[number];
