import { checkRole, type PersonCaller } from "../../engine/caller";
import type { Gateway } from "../../engine/gateway";
import { takingTurns } from "../../engine/in-turns";
import type { Reason } from "../../kernel/approvals/obligation";
import { DAY_MS } from "../../kernel/calendar/day";
import type { Status } from "../../kernel/intents/status";
import type { Refusal } from "../../kernel/refusal";
import { groundsOf, obligationsOf, pastIntentOf, verdictOn, type PastIntent } from "./past-intents";
import { READERS } from "./read-policy";

const DAYS = 30;
const MAX_INTENTS = 50_000;
const PAGE_INTENTS = 250;

/** What one rule, or one limit of a grant or a budget, did. */
export interface HoldCount extends Pick<Reason, "rule" | "grant" | "budget" | "limit"> {
  /** For a grant's limit. */
  operation?: string;
  denied: number;
  held: number;
  /** Of those held. The rest still wait, or ended with no verdict. */
  approved: number;
  rejected: number;
}

export interface HoldStatistics {
  /** From when it counts: 30 days ago, or later in a busy realm. */
  from: number;
  counts: HoldCount[];
}

type Row = { entry: bigint; time: bigint; status: Status; leaf: string | null };

/** Most intents went with nobody asked, and their entries are not read. */
const pageBefore = ({ store, id }: Gateway, before: number) => store.db.$queryRaw<Row[]>`
  SELECT i."entry", i."time", i."status",
    CASE WHEN i."status" = 'observed' OR i."reasons" LIKE '[{"code":"within_authority"%' THEN NULL
    ELSE (SELECT e."leaf" FROM "Entry" e WHERE e."realm" = i."realm" AND e."index" = i."entry") END AS "leaf"
  FROM "Intent" i WHERE i."realm" = ${id} AND i."entry" < ${before}
  ORDER BY i."entry" DESC LIMIT ${PAGE_INTENTS}`;

function count(counts: Map<string, HoldCount>, past: PastIntent): void {
  const verdict = verdictOn(past);
  const holds = obligationsOf(past).filter(({ kind }) => kind === "approval");
  for (const { rule, grant, budget, limit, code } of [...groundsOf(past), ...holds]) {
    if (!rule && !limit && code !== "unattended_limit") continue;
    const cause = { rule, grant, budget, limit, operation: grant && past.command.action.operation };
    const name = JSON.stringify(rule ?? [cause, code]);
    if (!counts.has(name)) counts.set(name, { ...cause, denied: 0, held: 0, approved: 0, rejected: 0 });
    const own = counts.get(name)!;
    own[holds.length > 0 ? "held" : "denied"]++;
    if (verdict) own[verdict]++;
  }
}

/** How often each rule and limit held or denied an intent when it was proposed, and what people then decided. */
export async function holdStatistics(
  gateway: Gateway,
  caller: PersonCaller,
): Promise<HoldStatistics | Refusal> {
  const denied = await checkRole(gateway, caller, READERS);
  if (denied) return denied;
  const counts = new Map<string, HoldCount>();
  const giveWay = takingTurns();
  let from = gateway.now() - DAYS * DAY_MS;
  let before = gateway.peek().size;
  for (let read = PAGE_INTENTS; ; read += PAGE_INTENTS) {
    const page = (await pageBefore(gateway, before)).filter(({ time }) => Number(time) >= from);
    for (const { leaf, status } of page) if (leaf) count(counts, pastIntentOf({ leaf, status }));
    if (page.length < PAGE_INTENTS) break;
    before = Number(page.at(-1)!.entry);
    if (read >= MAX_INTENTS) {
      from = Number(page.at(-1)!.time);
      break;
    }
    await giveWay();
  }
  const busiestFirst = (left: HoldCount, right: HoldCount) =>
    right.held + right.denied - left.held - left.denied;
  return { from, counts: [...counts.values()].sort(busiestFirst) };
}
