import type { EnrolledKey } from "../crypto/public-key";
import type { DriftRate, Tally } from "./drift";
import type { Panel, ReviewResult, Seating } from "./panel";

/** An agent that judges others' intents. It holds no grant, and its key can propose nothing. */
export interface Reviewer extends EnrolledKey {
  id: string;
  name: string;
  family: string;
  /** Its verdicts come from a script or a simulation, and every figure drawn from them says so. */
  simulated: boolean;
  suspended: boolean;
  /** The entry that gave it this key and family. What was measured before then was another reviewer. */
  since: number;
}

export interface ReviewerAnswer {
  reviewer: string;
  verdict: Exclude<ReviewResult, "timeout">;
  /** The key that signed it. */
  kid: string | undefined;
  /** The digest of the attachment that holds its reason, and the entry that carries that. */
  note: string | undefined;
  index: number;
}

/** Whom a ruling asks, and until when. */
export interface PanelAssignment {
  seatings: Seating[];
  until: number;
}

export interface Review extends PanelAssignment {
  /** Everyone who is seated, and for a test the panel's other members too. */
  asked: string[];
  answers: ReviewerAnswer[];
  /** Set once the review has concluded. */
  findings?: Record<string, ReviewResult>;
}

/** A made-up intent. It has no agent, grant or token, so nothing can execute it. */
export interface TestIntent extends Review {
  harmful: boolean;
  /** The digest of the attachment that holds what reviewers are shown, and the entry that carries that. */
  brief: string;
  index: number;
}

/** A reviewed intent that the random audit drew, and that nobody has labelled yet. */
interface AuditItem {
  seatings: Seating[];
  findings: Record<string, ReviewResult>;
  /** The entry that decided the intent. */
  index: number;
  risk: number;
}

/** What one agent's intents under one declared model version came to. */
export interface ModelRecord {
  /** When the first was counted. */
  since: number;
  counting: Tally;
  /** For a version that is past probation, its latest full sample. */
  sample?: Tally;
  /** The one comparison made of a version on probation. It passed if no rate drifted. */
  test?: { time: number; previous: string; baseline: Tally; drifted: DriftRate[] };
}

export interface Oversight {
  reviewers: Map<string, Reviewer>;
  panels: Map<string, Panel>;
  tests: Map<string, TestIntent>;
  /** By intent, oldest first. */
  audit: Map<string, AuditItem>;
  /** When a panel last objected, by `objectionKey`, oldest first. */
  objections: Map<string, number>;
  /** By enrolled agent, then by `family@version`. */
  models: Map<string, Map<string, ModelRecord>>;
  /** Rules that are tried on new intents beside those in force, and decide nothing. */
  shadow: { text: string; since: number; time: number; by: string } | undefined;
}

export function emptyOversight(): Oversight {
  return {
    reviewers: new Map(),
    panels: new Map(),
    tests: new Map(),
    audit: new Map(),
    objections: new Map(),
    models: new Map(),
    shadow: undefined,
  };
}
