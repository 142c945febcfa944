import type { PolicyJson } from "@cedar-policy/cedar-wasm/nodejs";
import { idSchema } from "../catalogue/names";
import type { RuleObligation, RuleSummary, Stage } from "./contract";

export const MAX_REASON_LENGTH = 300;
const MAX_STAGES = 5;
const MAX_APPROVALS = 10;

const OBLIGATIONS = ["hold", "review", "delay", "flag"];
const KNOWN = ["id", "reason", "disclose", ...OBLIGATIONS];

const isId = (text: unknown): text is string => idSchema.safeParse(text).success;

/** Reads `treasury`, `treasury:2`, `treasury|finance:2` or `ops:1 > treasury:1`. */
export function parseStages(text: string): Stage[] | undefined {
  const stages = text.split(">").map((stage) => {
    const [names = "", count = "1", ...rest] = stage.split(":").map((part) => part.trim());
    const groups = [...new Set(names.split("|").map((name) => name.trim()))];
    const valid = rest.length === 0 && groups.every(isId) && /^[1-9]\d*$/.test(count);
    return valid && Number(count) <= MAX_APPROVALS ? { groups, count: Number(count) } : undefined;
  });
  return stages.length > MAX_STAGES || stages.includes(undefined) ? undefined : (stages as Stage[]);
}

const DELAY_UNITS = { d: 86_400, h: 3600, m: 60, s: 1 };
const MAX_DELAY_SECONDS = 30 * DELAY_UNITS.d;

/** Reads `90s`, `15m`, `2h` or `1d`, as seconds. */
export function parseDelay(text: string): number | undefined {
  const [, count, unit] = /^([1-9]\d*)([dhms])$/.exec(text) ?? [];
  const seconds = Number(count) * DELAY_UNITS[unit as "d"];
  return seconds <= MAX_DELAY_SECONDS ? seconds : undefined;
}

export function formatDelay(seconds: number): string {
  const [unit, size] = Object.entries(DELAY_UNITS).find(([, length]) => seconds % length === 0)!;
  return `${seconds / size}${unit}`;
}

export function formatStages(stages: readonly Stage[]): string {
  return stages.map(({ groups, count }) => `${groups.join("|")}:${count}`).join(" > ");
}

/** Cedar accepts any annotation, and a misspelt `@hold` would turn a hold into a denial. */
export function* annotationFaults({
  effect,
  annotations = {},
}: PolicyJson): Generator<[name: string, message: string]> {
  const { id, reason, hold, review, delay, flag } = annotations;
  for (const name of Object.keys(annotations)) {
    if (!KNOWN.includes(name)) yield [name, `Unknown annotation @${name}. Use @${KNOWN.join(", @")}`];
    if (effect === "permit" && OBLIGATIONS.includes(name)) yield [name, `@${name} belongs on a forbid rule`];
  }
  if (id === undefined) yield ["id", 'Every rule needs an id, as in @id("large-payments")'];
  else if (!isId(id)) yield ["id", "An id has up to 64 lower-case letters, digits, hyphens or underscores"];
  if (
    reason !== undefined &&
    (!reason?.trim() || reason.length > MAX_REASON_LENGTH || /\p{Cc}/u.test(reason))
  ) {
    yield ["reason", `A reason is one line of 1 to ${MAX_REASON_LENGTH} characters`];
  }
  if (hold !== undefined && !parseStages(hold ?? "")) {
    yield [
      "hold",
      `Write @hold("treasury:2"), @hold("treasury|finance:2") or @hold("ops:1 > treasury:1"), with at most ${MAX_STAGES} stages of 1 to ${MAX_APPROVALS} approvals`,
    ];
  }
  if (review !== undefined && !isId(review)) yield ["review", 'Name a panel, as in @review("payments")'];
  if (delay !== undefined && !parseDelay(delay ?? ""))
    yield ["delay", 'Write @delay("2h"), in s, m, h or d, for at most 30 days'];
  if (flag) yield ["flag", "@flag takes no value. Put the explanation in @reason"];
  if ("disclose" in annotations && (effect !== "permit" || annotations.disclose)) {
    yield ["disclose", "@disclose belongs on a permit rule, and takes no value"];
  }
}

/** For a rule whose annotations have no faults. */
export function summarize({ effect, annotations = {} }: PolicyJson): RuleSummary {
  const { id, reason, hold, review, delay } = annotations;
  const rule = id!;
  const obligations: RuleObligation[] = [];
  if (hold) obligations.push({ kind: "hold", rule, stages: parseStages(hold)! });
  if (review) obligations.push({ kind: "review", rule, panel: review });
  if (delay) obligations.push({ kind: "delay", rule, seconds: parseDelay(delay)! });
  if ("flag" in annotations) obligations.push({ kind: "flag", rule });
  return { id: rule, effect, reason, obligations, ...("disclose" in annotations && { discloses: true }) };
}
