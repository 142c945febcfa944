import type { Trial } from "@/lib/kernel/policy/cases";
import type { Refusal } from "@/lib/kernel/refusal";

/** What each group of a trial's fields is given. */
export interface TrialPartProps {
  /** What the person has typed, and the same over what the realm knows. */
  trial: Trial;
  shown: Trial;
  set: (changes: Partial<Trial>) => void;
  refusal: Refusal | undefined;
}

export const numberOr = (text: string) => (text === "" ? undefined : Number(text));

export const withoutUndefined = <T extends object>(fields: T) =>
  Object.fromEntries(Object.entries(fields).filter(([, value]) => value !== undefined)) as T;

export const errorIn = (refusal: Refusal | undefined, field: string) =>
  `${refusal?.field}.`.startsWith(`${field}.`) ? refusal!.message.replace(/^[\w.]+: /, "") : undefined;
