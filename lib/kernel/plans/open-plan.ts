import { z } from "zod";
import { agentIdSchema, numericDateSchema } from "../agents/request";
import type { Reason } from "../approvals/obligation";
import { requestersSchema } from "../approvals/on-behalf";
import { digestSchema, textSchema } from "../catalogue/names";
import { caseFactsSchema } from "../intents/case-facts";
import type { Ending } from "../intents/open-intent";
import type { Proof } from "./language/admit";
import type { Usage } from "./language/bound";
import { faultSchema, type LocatedFault } from "./language/diagnostics";
import { FAILURE_CODE } from "./language/form";

export const planIdSchema = z.string().regex(/^[0-9a-f]{32}$/, "Not the id of a plan");
export const failureCodeSchema = z.string().regex(FAILURE_CODE);

const findingSchema = z.strictObject({ fault: faultSchema, line: z.int().min(0), column: z.int().min(0) });

/** What the log holds of a signed plan. Nothing in it says who wrote the source, or asks for less checking. */
export const planSubmissionSchema = z.strictObject({
  kind: z.literal("plan.submit"),
  id: planIdSchema,
  agent: agentIdSchema,
  /** As the agent named it. It may not exist. */
  grant: z.string().max(128),
  request: z.strictObject({
    /** The digest of the attachment that holds the signed request, with the source and the inputs. */
    envelope: digestSchema,
    kid: z.string().max(43),
    iat: numericDateSchema,
    exp: numericDateSchema,
  }),
  /** The digest of the object that holds the lowered form, or why the source has none. */
  form: z.union([digestSchema, z.array(findingSchema).min(1).max(20)]),
  /** Text is present only as a tag. */
  inputs: z.record(z.string().max(64), z.union([z.string().max(80), z.int(), z.boolean()])),
  /** The date at the bank when it was submitted, which is what `today()` gives. Since version 2. */
  today: z.iso.date().optional(),
  /** The agent asks for one approval of the whole plan. */
  approval: z.literal(true).optional(),
  model: textSchema(129).optional(),
  /** Since version 2. */
  case: caseFactsSchema.optional(),
  requesters: requestersSchema,
});

export type PlanSubmission = z.infer<typeof planSubmissionSchema>;

export type Admission =
  | { status: "refused"; findings: LocatedFault[] }
  | { status: "denied"; ground: Reason }
  | { status: "held" | "running"; exposure: Proof["exposure"]; proof: string };

export const PLAN_ENDINGS = ["completed", "failed", "cancelled", "expired"] as const;
export type PlanStatus = Admission["status"] | (typeof PLAN_ENDINGS)[number] | "rejected";

/** An admitted plan that has not ended. */
export interface OpenPlan {
  submission: PlanSubmission & { form: string };
  /** The entry that admitted it, which carries its form and its request. */
  index: number;
  time: number;
  /** The version of the rules that admitted it. */
  rules: number;
  /** The id under which the state holds the last link of its chain. */
  grant: string;
  status: "held" | "running";
  proof: Proof;
  /** The version of each operation that it can call. */
  bindings: Record<string, number>;
  /** The digest of the details of each payee among its inputs, as they were at admission. */
  payees: Record<string, string>;
  policy: number;
  deadline: number;
  approval: { person: string; time: number } | undefined;
  /** The entry that answered each step so far. */
  journal: number[];
  /** The intent of the step that is under way. */
  intent: string | undefined;
  /** How many steps have been intents. */
  intents: number;
  /** By operation, and by `undo OPERATION` for what has been undone. */
  used: Record<string, Usage>;
  /** What its steps so far send, by `destinationOf`. */
  totals: Map<string, bigint>;
  /** Set by the entry that stops it or takes its authority away. It is never unset. */
  ending?: Ending | undefined;
}
