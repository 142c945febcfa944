import type { Origin } from "../../policy/contract";

/** A set of origins, as bits. */
export type Origins = number;

export const AUTHOR = 1;
export const BANK = 2;
export const EXTERNAL = 4;
export const OPERATOR = 8;

/** Each higher bit is bank data that concerns one payee alone, and may be mailed to that payee. */
export const OWNER_BITS = Array.from({ length: 24 }, (_unused, owner) => 16 << owner);
export const OWNED = OWNER_BITS.reduce((all, bit) => all | bit);
export const PRIVATE = BANK | OWNED;

const IN_BIT_ORDER: Origin[] = ["author", "bank", "external", "operator"];

/** Sorted, as policy expects them. */
export const originNames = (origins: Origins): Origin[] =>
  IN_BIT_ORDER.filter((_, bit) => (origins & OWNED ? origins | BANK : origins) & (1 << bit));
