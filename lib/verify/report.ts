export const CHECKS = {
  checkpoint: "The checkpoint is signed by the realm's log key",
  chain: "Each entry follows the one before",
  inclusion: "The entries are those that the checkpoint covers",
  signatures: "Agents', people's and tokens' signatures hold",
  decisions: "Every entry comes out the same when decided again",
  attachments: "Envelopes, names and texts match their entries",
  witnesses: "Enough pinned witnesses cosigned the checkpoint",
  clock: "The log's times agree with the witnesses'",
  consistency: "The log extends the checkpoints seen elsewhere",
} as const;

export type Check = keyof typeof CHECKS;
type CheckStatus = "passed" | "failed" | "not_checked";
export type Verdict = "valid" | "invalid" | "incomplete";

export interface Finding {
  /** The entry at fault, or null when the fault is the bundle's. */
  index: number | null;
  code: string;
  /** For a wrong decision, the limit, rule or obligation that the log ignored. */
  rule?: string | undefined;
  message: string;
  check: Check;
  /** `incomplete` is for what could not be established, as opposed to what is shown false. */
  severity: Exclude<Verdict, "valid">;
}

export interface Report {
  verdict: Verdict;
  /** When the pinned witnesses cosigned the bundle's checkpoint. Null when that is not known. */
  asOf: string | null;
  origin: string;
  entries: number;
  /** Which version of the rules decided which entries, both ends included. Empty unless all were decided again. */
  rules: { version: number; from: number; to: number }[];
  findings: Finding[];
  checks: Record<Check, CheckStatus>;
  /** What the verdict does not cover. */
  notes: string[];
  /** Of a redacted bundle. `signed` is for how many of its `intents` the agent's signature was checked. */
  withheld?:
    | {
        attachments: number;
        intents: number;
        signed: number;
        opened: string[];
        sample: { seed: string; size: number } | undefined;
      }
    | undefined;
}

const MAX_FINDINGS = 100;

export function invalid(check: Check, index: number | null, code: string, message: string): Finding {
  return { index, code, message, check, severity: "invalid" };
}

export function incomplete(check: Check, index: number | null, code: string, message: string): Finding {
  return { index, code, message, check, severity: "incomplete" };
}

/** What a verification has established so far. */
export interface Results {
  findings: Finding[];
  /** The checks that ran to their end. */
  finished: Set<Check>;
  notes: string[];
  entries: number;
  rules: Report["rules"];
  asOf: number | undefined;
  withheld?: Report["withheld"];
}

export const emptyResults = (): Results => ({
  findings: [],
  finished: new Set(),
  notes: [],
  entries: 0,
  rules: [],
  asOf: undefined,
});

/** Past the limit a finding is kept only if it is the first to fail its check, so the verdict never suffers. */
export function addFinding({ findings }: Results, finding: Finding | undefined): void {
  if (!finding) return;
  const isLike = ({ check, severity }: Finding) => check === finding.check && severity === finding.severity;
  if (findings.length < MAX_FINDINGS || !findings.some(isLike)) findings.push(finding);
}

export const isBroken = ({ findings }: Pick<Results, "findings">) =>
  findings.some(({ severity }) => severity === "invalid");

export function reportOf(
  origin: string,
  { findings, finished, notes, entries, rules, asOf, withheld }: Results,
): Report {
  function statusOf(check: Check): CheckStatus {
    const own = findings.filter((finding) => finding.check === check);
    if (isBroken({ findings: own })) return "failed";
    return own.length === 0 && finished.has(check) ? "passed" : "not_checked";
  }
  const checks = Object.fromEntries(Object.keys(CHECKS).map((check) => [check, statusOf(check as Check)]));
  return {
    verdict: isBroken({ findings }) ? "invalid" : findings.length > 0 ? "incomplete" : "valid",
    asOf: asOf === undefined ? null : isoTime(asOf),
    origin,
    entries,
    rules,
    findings,
    checks: checks as Report["checks"],
    notes,
    withheld,
  };
}

/** A forged time may lie beyond what a Date holds. */
export const isoTime = (time: number) => new Date(time).toJSON() ?? `${time} ms`;

/** The sentence with which every report begins. */
export function headline({ verdict, asOf, entries }: Report): string {
  const count = `${entries.toLocaleString("en")} ${entries === 1 ? "entry" : "entries"}`;
  if (verdict === "invalid") return `Invalid: ${count} read`;
  const when = asOf ? `as of ${asOf.replace("T", " ").replace(".000Z", " UTC")}` : "at no witnessed time";
  return `${verdict === "valid" ? "Valid" : "Incomplete"} ${when}: ${count}`;
}
