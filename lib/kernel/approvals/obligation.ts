import type { Stage } from "../policy/contract";

/** Why a decision went as it did, as the log holds it. Sentences are made from it when it is shown. */
export interface Reason {
  /** A fixed code, or the id of the rule that decided. */
  code: string;
  rule?: string;
  grant?: string;
  budget?: string;
  /** For `stopped`, the entry that holds who stopped it and why. */
  entry?: number;
  /** By how much a payment exceeds its bills. */
  excess?: string;
  /** The limit that was exceeded: a count or an amount, and its window unless it is per action or for life. */
  limit?: { kind: "each" | "count" | "total"; cap: string; seconds?: number; per?: string };
}

/** What must happen before a token is minted. A `flag` delays nothing; it asks for review afterwards. */
export type Obligation = Reason &
  (
    | {
        kind: "approval";
        /** Empty for the holds that no rule names, which one person settles. */
        stages: Stage[];
      }
    | { kind: "review"; panel: string }
    | { kind: "date"; at: number }
    /** It waits this long after its last approval, so that anybody can stop it. Since version 2. */
    | { kind: "delay"; seconds: number }
    | { kind: "payee" }
    | { kind: "flag" }
  );

export const needsPeople = (obligations: Obligation[]) => obligations.some(({ kind }) => kind === "approval");
