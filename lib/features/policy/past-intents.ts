import type { Gateway } from "../../engine/gateway";
import type { Entry } from "../../kernel/all-commands";
import { needsPeople, type Obligation, type Reason } from "../../kernel/approvals/obligation";
import type { PayeeAsRuled } from "../../kernel/intents/policy-request";
import type { Status } from "../../kernel/intents/status";

/** An intent as it was first decided, and where it stands now. */
export interface PastIntent extends Entry<"intent.propose"> {
  status: Status;
}

/** Entry indexes from `from` up to but not including `before`. */
export interface Stretch {
  from: number;
  before: number;
}

export const groundsOf = ({ outcome }: PastIntent): Reason[] => ("grounds" in outcome ? outcome.grounds : []);

export const obligationsOf = ({ outcome }: PastIntent): Obligation[] =>
  ("obligations" in outcome && outcome.obligations) || [];

const PAST_PEOPLE: Status[] = ["scheduled", "authorized", "executing", "unknown", "executed", "failed"];

/** What people made of it. To return an intent for changes is to reject it as it stands. */
export function verdictOn(past: PastIntent): "approved" | "rejected" | undefined {
  if (past.status === "rejected" || past.status === "changes_requested") return "rejected";
  return needsPeople(obligationsOf(past)) && PAST_PEOPLE.includes(past.status) ? "approved" : undefined;
}

export const pastIntentOf = ({ leaf, status }: { leaf: string; status: Status }): PastIntent =>
  Object.assign(JSON.parse(leaf) as Entry<"intent.propose">, { status });

/** The first `limit` intents of a stretch, each with its payee as the register had it then. */
export async function pastIntents(gateway: Gateway, { from, before }: Stretch, limit: number) {
  const rows = await gateway.store.db.$queryRaw<{ leaf: string; status: Status; payee: string | null }[]>`
    SELECT e."leaf", i."status", (
      SELECT v."facts" FROM "PayeeVersion" v
      WHERE v."realm" = i."realm" AND v."payee" = i."payee" AND v."entry" < i."entry"
      ORDER BY v."entry" DESC LIMIT 1
    ) AS "payee"
    FROM (
      SELECT "realm", "entry", "payee", "status" FROM "Intent"
      WHERE "realm" = ${gateway.id} AND "entry" >= ${from} AND "entry" < ${before}
      ORDER BY "entry" LIMIT ${limit}
    ) i CROSS JOIN "Entry" e
    WHERE e."realm" = i."realm" AND e."index" = i."entry"
    ORDER BY i."entry"`;
  return rows.map((row) => ({
    past: pastIntentOf(row),
    payee: row.payee === null ? undefined : (JSON.parse(row.payee) as PayeeAsRuled),
  }));
}

/** Where the latest `limit` intents before an entry begin, and how many they are. */
export async function latestIntents({ store, id }: Gateway, before: number, limit: number) {
  const [row] = await store.db.$queryRaw<{ from: bigint | null; count: bigint }[]>`
    SELECT MIN("entry") AS "from", COUNT(*) AS "count" FROM (
      SELECT "entry" FROM "Intent" WHERE "realm" = ${id} AND "entry" < ${before}
      ORDER BY "entry" DESC LIMIT ${limit}
    ) i`;
  return { from: Number(row!.from ?? before), count: Number(row!.count) };
}
