import type { Origin } from "../../policy/contract";

/** A set of origins, as bits. */
export type Origins = number;

export const AUTHOR = 1;
export const BANK = 2;
export const EXTERNAL = 4;
export const OPERATOR = 8;

const IN_BIT_ORDER: Origin[] = ["author", "bank", "external", "operator"];

/** Sorted, as policy expects them. */
export const originNames = (origins: Origins): Origin[] =>
  IN_BIT_ORDER.filter((_, bit) => origins & (1 << bit));
