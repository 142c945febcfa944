import type { Money } from "../money/money";
import type { Obligation } from "./obligation";

/** While `absent` is away, `deputy` may approve in their place, with their groups and signing limits. */
export interface DeputyAssignment {
  absent: string;
  deputy: string;
  from: number;
  until: number;
}

/** How far something that waits for people has been escalated. The log calls it `chased`. */
export type EscalationStage = "reminded" | "escalated";

/** What one thing that people vote on asks of them. */
export interface ApprovalNeeds {
  obligations: Obligation[];
  chased: EscalationStage | undefined;
  /** What a signing limit must cover, in each currency. */
  totals: Money[];
  /** In a batch where rules name the approvers of only some lines, the totals of the other lines. */
  ordinary?: Money[] | undefined;
}

export interface Approval {
  person: string;
  /** The absent person in whose place they approved. */
  covering?: string | undefined;
  time: number;
}
