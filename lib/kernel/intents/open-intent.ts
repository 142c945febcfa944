import type { Obligation, Reason } from "../approvals/obligation";
import type { Approval, ApprovalNeeds, EscalationStage } from "../approvals/state";
import type { Reservation } from "../grants/limits";
import type { PanelAssignment, Review } from "../oversight/state";
import type { Proof } from "../plans/language/admit";
import type { BillFinding } from "../records/bills";
import type { Token } from "../tokens/token";
import type { Proposal } from "./proposal";
import type { Risk } from "./risk-score";
import type { OpenStatus, Settlement, WaitingStatus } from "./status";

/** What was worked out when the intent was proposed. Rules see the same values when it is checked again. */
export interface IntentFindings {
  risk: Risk;
  /** The digest of the payee's details. If they change, the intent ends. */
  payee?: string | undefined;
  /** Earlier executed payments to the payee. */
  payments?: number | undefined;
  /** In minor units, the middle of the latest of them. Since version 2. */
  median?: string | undefined;
  duplicate?: true | undefined;
  /** The earlier intent that it duplicates. */
  twin?: string | undefined;
  /** An intent with the same business key that an approver rejected or returned. */
  repeats?: string | undefined;
  /** Those earlier intents are the same agent's, so its reasons may name them. Since version 2. */
  repeatsOwn?: true | undefined;
  /** The bills that it pays. Unlike the rest, they are worked out again when its wait ends. Since version 2. */
  bills?: BillFinding[] | undefined;
  probation?: true | undefined;
  /** Minor units that people had approved for the same counterparty in the day before. Since version 2. */
  approvedBefore?: string | undefined;
  /** The approval of the whole plan that this intent is a step of, if its card showed the step. Since version 2, with what was signed for. */
  planApproval?: (Approval & { exposure?: Proof["exposure"] }) | undefined;
}

/** What the realm decided, on a proposal or when an intent's wait ended. */
export type Ruling = { policy: number; findings?: IntentFindings | undefined } & (
  | { status: "denied"; grounds: Reason[] }
  | { status: WaitingStatus; obligations: Obligation[]; deadline: number; summons?: PanelAssignment }
  | {
      status: "authorized";
      obligations?: Obligation[] | undefined;
      permits: string[];
      token: Token;
      approved?: true | undefined;
    }
);

/** What the realm would have decided, had the agent been enforced. Since version 2. */
export type ObservedRuling = { status: "observed"; policy: number; findings?: IntentFindings | undefined } & (
  { wouldBe: "denied"; grounds: Reason[] } | { wouldBe: "executed" | "held"; obligations: Obligation[] }
);

/** Why something that was open will never execute. */
export interface Ending {
  status: "expired" | "cancelled" | "rejected" | "changes_requested";
  ground: Reason;
}

/** What the checks need to know of where an intent came from. Only `sources.ts` knows the kinds of source. */
export interface Provenance {
  /** The key with which the agent signed. */
  kid: string;
  /** The batch or the plan that it is part of. */
  group: string | undefined;
  /** What the earlier parts of that group send to the same counterparty, in the same currency. */
  groupMinor: bigint;
  /** The person who handed it to the agent. */
  suppliedBy: string | undefined;
  /** The people on whose behalf the agent says that it acts. */
  requesters: string[] | undefined;
  /** It is a step of a plan that was proved to fit its grant. */
  isProved: boolean;
  /** A person decides it, whatever the limits and rules say. */
  needsVote: boolean;
  /** Its text holds private bank data. */
  discloses: boolean;
}

/** An intent that is not yet final. */
export interface OpenIntent {
  proposal: Proposal;
  provenance: Provenance;
  /** The entry that decided it, which carries its attachments. */
  index: number;
  time: number;
  /** The id under which the state holds the last link of its chain. */
  grant: string;
  findings: IntentFindings;
  status: OpenStatus;
  /** The entry that set the present policy version, obligations and deadline. Votes name it. */
  ruledAt: number;
  /** The time of that entry. */
  waitingSince: number;
  /** The last entry about it. */
  changedAt: number;
  policy: number;
  obligations: Obligation[];
  deadline: number;
  approvals: Approval[];
  chased?: EscalationStage | undefined;
  /** Set by the entry that ends it, so that nothing depends on a closing entry being logged. It is never unset. */
  ending?: Ending | undefined;
  /** What its batch needed when that was approved. */
  batchNeeds?: ApprovalNeeds | undefined;
  /** When it was last added to the approved amounts. */
  countedAt?: number;
  /** Its latest review by a panel. */
  review?: Review | undefined;
  /** What two admins say became of it, after its outcome was unknown. */
  resolution?: "executed" | "failed" | undefined;
  /** Set once an uploaded file has spoken of it while its outcome was open. History holds what was said. */
  claimed?: { settlement: Settlement | undefined } | undefined;
  /** Its attempts that the connector did not perform, with its answer to the last and the time of the next. */
  deferred?: { attempts: number; code: string; until: number } | undefined;
  /** When the connector accepted it, with the outcome to come. */
  pendingSince?: number | undefined;
  /** The attachment that holds what a look-up needs of the connector's first answer, and the entry that carries it. */
  handle?: { digest: string; index: number } | undefined;
  /** Why the connector's latest logged answer left its outcome unknown. */
  mismatch?: string | undefined;
  token: Token | undefined;
  /** The entry that gave it that token. */
  authorizedAt?: number;
  reservation: Reservation | undefined;
}
