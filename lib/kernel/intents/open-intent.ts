import { z } from "zod";
import { agentIdSchema, numericDateSchema } from "../agents/request";
import type { Obligation, Reason } from "../approvals/obligation";
import type { Approval, ApprovalNeeds, EscalationStage } from "../approvals/state";
import { digestSchema, idSchema, textSchema } from "../catalogue/names";
import { sealedActionSchema, tagSchema } from "../catalogue/sealed-action";
import type { Reservation } from "../grants/limits";
import type { PanelAssignment, Review } from "../oversight/state";
import { recordFactsSchema } from "../refunds/record-facts";
import type { Token } from "../tokens/token";
import type { Risk } from "./risk-score";

export const OPEN_STATUSES = [
  "in_review",
  "held",
  "scheduled",
  "authorized",
  "executing",
  "unknown",
] as const;
export const FINAL_STATUSES = [
  "denied",
  "executed",
  "failed",
  "rejected",
  "changes_requested",
  "expired",
  "cancelled",
] as const;

type OpenStatus = (typeof OPEN_STATUSES)[number];
type FinalStatus = (typeof FINAL_STATUSES)[number];
export type Status = OpenStatus | FinalStatus;
export type WaitingStatus = Extract<OpenStatus, "in_review" | "held" | "scheduled">;

export const isFinal = (status: string): status is FinalStatus =>
  (FINAL_STATUSES as readonly string[]).includes(status);

/** Whether an intent with this status has no token yet. */
export const isWaiting = (status: Status): status is WaitingStatus =>
  status === "held" || status === "in_review" || status === "scheduled";

export const SETTLEMENTS = ["submitted", "accepted", "booked", "rejected", "returned"] as const;
export type Settlement = (typeof SETTLEMENTS)[number];

export const intentIdSchema = z.string().regex(/^[0-9a-f]{32}$/, "Not the id of an intent");

/** How the agent's signature reaches this intent. */
export const sourceSchema = z.discriminatedUnion("kind", [
  z.strictObject({
    /** The digest of the attachment that holds the signed envelope. */
    envelope: digestSchema,
    exp: numericDateSchema,
    iat: numericDateSchema,
    kid: z.string().max(43),
    kind: z.literal("envelope"),
  }),
  z.strictObject({ kind: z.literal("batch"), batch: intentIdSchema, line: z.int().min(1) }),
  z.strictObject({
    kind: z.literal("plan"),
    plan: intentIdSchema,
    step: z.int().min(0),
    /** The crossing that this step comes from, and what admission proved of it. */
    site: z.string().max(256),
    origins: z.array(z.enum(["author", "bank", "external", "operator"])).max(4),
    discloses: z.literal(true).optional(),
    /** No earlier step of the plan was an intent. */
    first: z.literal(true).optional(),
    /** The step undoes the effect of that crossing. */
    undo: z.literal(true).optional(),
  }),
]);

/** What outside systems said when the intent was proposed. They are logged, and taken as given. */
export const factsSchema = z.strictObject({
  payee: z
    .strictObject({
      /** The digest of the details that were checked. */
      details: digestSchema,
      nameCheck: z.enum(["match", "close_match", "no_match", "not_possible"]),
      screening: z.enum(["clear", "hit", "not_checked"]),
      /** Set when a check could not be reached. */
      down: z.literal(true).optional(),
    })
    .optional(),
  /** The bank record that the action names. Absent when the bank has none. */
  record: recordFactsSchema.optional(),
  /** The agent's own proposal of a payee that is not registered yet, with the tag of its account. */
  proposedPayee: z.strictObject({ id: idSchema, intent: intentIdSchema, account: tagSchema }).optional(),
});

export const proposalSchema = z.strictObject({
  action: sealedActionSchema,
  agent: agentIdSchema,
  facts: factsSchema.optional(),
  /** As the agent named it. It may not exist. */
  grant: z.string().max(128),
  id: intentIdSchema,
  kind: z.literal("intent.propose"),
  /** `family@version`, by the agent's own claim. */
  model: textSchema(129).optional(),
  replaces: intentIdSchema.optional(),
  source: sourceSchema,
});

export type Source = z.infer<typeof sourceSchema>;
export type Facts = z.infer<typeof factsSchema>;
export type Proposal = z.infer<typeof proposalSchema>;

/** What was worked out when the intent was proposed. Rules see the same values when it is checked again. */
export interface IntentFindings {
  risk: Risk;
  /** The digest of the payee's details. If they change, the intent ends. */
  payee?: string | undefined;
  /** Earlier executed payments to the payee. */
  payments?: number | undefined;
  duplicate?: true | undefined;
  /** The earlier intent that it duplicates. */
  twin?: string | undefined;
  /** An intent with the same business key that an approver rejected or returned. */
  repeats?: string | undefined;
  probation?: true | undefined;
  /** The approval of the whole plan that this intent is a step of, if its card showed the step. */
  planApproval?: Approval | undefined;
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

/** An intent that is not yet final. */
export interface OpenIntent {
  proposal: Proposal;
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
  /** What the vote on its batch made of it. */
  batchVerdict?: "approved" | "rejected" | "changes_requested" | "struck_out" | undefined;
  /** What its batch needed when that was approved. */
  batchNeeds?: ApprovalNeeds | undefined;
  /** Its latest review by a panel. */
  review?: Review | undefined;
  /** What two admins say became of it, after its outcome was unknown. */
  resolution?: "executed" | "failed" | undefined;
  /** Set once an uploaded file has spoken of it while its outcome was open. History holds what was said. */
  claimed?: { settlement: Settlement | undefined } | undefined;
  token: Token | undefined;
  reservation: Reservation | undefined;
}
