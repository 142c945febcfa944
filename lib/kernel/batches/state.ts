import type { Obligation } from "../approvals/obligation";
import type { Approval, EscalationStage } from "../approvals/state";
import type { CaseFacts } from "../intents/case-facts";

/** A batch with lines that wait for its vote. */
export interface OpenBatch {
  id: string;
  agent: string;
  /** The entry that took it in. Line `n`, counted from 1, was decided by entry `index + n`. */
  index: number;
  time: number;
  /** The intents of the lines that still wait, in order. */
  lines: Set<string>;
  approvals: Approval[];
  chased?: EscalationStage | undefined;
  /** Holds that votes added to those of its lines. */
  raised: Obligation[];
}

/** A batch whose lines are being decided, each by one of the entries that follow its own. */
export interface Intake extends Pick<OpenBatch, "id" | "agent" | "index" | "time"> {
  grant: string;
  model: string | undefined;
  case: CaseFacts | undefined;
  kid: string;
  suppliedBy: string | undefined;
  requesters: string[] | undefined;
  /** What the lines so far send, by `destinationOf`. */
  totals: Map<string, bigint>;
  /** The digest of each line's sealed action. */
  lines: string[];
}
