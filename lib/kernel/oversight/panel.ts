import { z } from "zod";
import { idSchema, labelSchema } from "../catalogue/names";

export const MAX_PANEL_SIZE = 7;

export const panelSchema = z.strictObject({
  id: idSchema,
  name: labelSchema,
  members: z
    .array(idSchema)
    .min(1, "Choose at least one reviewer")
    .max(12, "A panel has at most 12 members")
    .refine((members) => new Set(members).size === members.length, "Name each reviewer once"),
  /** How many members see each intent. */
  size: z.int().min(1).max(MAX_PANEL_SIZE),
  /** Those who see an intent are all of different model families, and none is of the proposer's. */
  diverse: z.boolean(),
  timeoutSeconds: z.int().min(1).max(86_400),
  /** The share of reviews drawn for people to label. */
  auditPercent: z.int().min(0).max(100),
});

export type Panel = z.infer<typeof panelSchema>;

export const VERDICT_TYPE = "procura-verdict+jwt";
export const VERDICTS = ["pass", "object", "abstain"] as const;
export type ReviewerVerdict = (typeof VERDICTS)[number];

export const MAX_REASON_LENGTH = 2000;

/** What a reviewer makes of one intent. */
export interface Judgement {
  verdict: ReviewerVerdict;
  reason: string;
}

/** What came of asking one reviewer. */
export type ReviewResult = ReviewerVerdict | "malformed" | "timeout";

/** The reviewers whom one panel gave an intent. */
export interface Seating {
  panel: string;
  reviewers: string[];
}

/**
 * Takes `size` of the available members, starting at a place that `turn` picks so that the work
 * rotates. `proposerModels` are written `family@version`. Undefined if the panel cannot be filled.
 */
export function seat(
  { size, diverse }: Panel,
  available: readonly { id: string; family: string }[],
  proposerModels: readonly string[],
  turn: number,
): string[] | undefined {
  const seated = new Map<string, string>();
  for (let offset = 0; offset < available.length && seated.size < size; offset++) {
    const { id, family } = available[(turn + offset) % available.length]!;
    if (!diverse) seated.set(id, id);
    else if (
      !seated.has(family) &&
      !proposerModels.some((model) => model.toLowerCase().startsWith(`${family}@`))
    ) {
      seated.set(family, id);
    }
  }
  return seated.size === size ? [...seated.values()].sort() : undefined;
}

const ESCALATIONS = [
  ["object", "panel_objected"],
  ["malformed", "panel_malformed"],
  ["abstain", "panel_abstained"],
  ["timeout", "panel_timeout"],
] as const;

export const isEscalation = ({ code, rule }: { code: string; rule?: string }) =>
  !rule && ESCALATIONS.some(([, escalation]) => escalation === code);

/** The code under which a person must decide, unless every reviewer passed. */
export function escalationOf(findings: readonly ReviewResult[]): string | undefined {
  return ESCALATIONS.find(([finding]) => findings.includes(finding))?.[1];
}
