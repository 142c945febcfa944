import type { Intent } from "../../../prisma/generated/sqlite/client";
import type { Gateway } from "../../engine/gateway";
import { isEntry, type Entry } from "../../kernel/all-commands";
import type { Obligation } from "../../kernel/approvals/obligation";

const ENTRIES_AT_ONCE = 500;

/** Why an intent waited, and for whom. */
export interface Approvals {
  /** Each with the entry that published the rules under which it was raised. */
  holds: (Obligation & { policy: number })[];
  approvers: string[];
}

/** Most intents never waited, so the database picks out the entries of those that did. */
async function entriesContaining({ store, id: realm }: Gateway, indexes: number[], texts: string[]) {
  const entries: Entry[] = [];
  for (let start = 0; start < indexes.length; start += ENTRIES_AT_ONCE) {
    const rows = await store.db.entry.findMany({
      where: {
        realm,
        index: { in: indexes.slice(start, start + ENTRIES_AT_ONCE) },
        OR: texts.map((text) => ({ leaf: { contains: text } })),
      },
      select: { leaf: true },
    });
    entries.push(...rows.map(({ leaf }) => JSON.parse(leaf) as Entry));
  }
  return entries.sort((left, right) => left.index - right.index);
}

async function approversOfGroup(gateway: Gateway, kind: "batch" | "plan", id: string): Promise<string[]> {
  const { db } = gateway.store;
  if (kind === "batch") {
    const where = { realm: gateway.id, subject: id, decision: "approve" };
    return (await db.vote.findMany({ where })).map(({ person }) => person);
  }
  const indexes = (await db.planEntry.findMany({ where: { plan: id } })).map(({ entry }) => Number(entry));
  const votes = await entriesContaining(gateway, indexes, ['"type":"plan.voted"']);
  return votes.flatMap((vote) =>
    isEntry(vote, "plan.vote") && vote.command.decision === "approve" ? vote.command.signature.person : [],
  );
}

/** Whoever approved a batch or a plan approved those of its intents that needed somebody. */
export async function approvalsOf(gateway: Gateway, rows: Intent[]): Promise<Map<string, Approvals>> {
  const found = new Map(rows.map(({ id }): [string, Approvals] => [id, { holds: [], approvers: [] }]));
  const rejected = new Set(rows.flatMap(({ id, status }) => (status === "rejected" ? id : [])));
  const groups = new Map<string, string[]>();
  const indexes = [...new Set(rows.flatMap(({ entries }) => entries.split(",").map(Number)))];
  const marks = ['"obligations":[{', '"approved":true', '"type":"intent.voted"'];
  const policies = new Map<Approvals, number>();

  for (const entry of await entriesContaining(gateway, indexes, marks)) {
    const own = found.get(entry.intent ?? "");
    if (!own) continue;
    const outcome = entry.outcome as { status?: string; obligations?: Obligation[]; policy?: number };
    // What was only observed waited for nobody.
    if (outcome.status === "observed") continue;
    const policy = outcome.policy ?? policies.get(own) ?? 0;
    policies.set(own, policy);
    for (const due of outcome.obligations ?? []) {
      const isNew = !own.holds.some(({ code }) => code === due.code);
      if (isNew && due.kind !== "flag") own.holds.push({ ...due, policy });
    }
    const people =
      isEntry(entry, "intent.vote") && entry.command.decision === "approve"
        ? [entry.command.signature.person]
        : [];
    // A line that was struck out of its batch is rejected.
    if (
      isEntry(entry, "intent.propose") &&
      entry.command.source.kind !== "envelope" &&
      !rejected.has(entry.intent!)
    ) {
      const { source } = entry.command;
      const id = source.kind === "batch" ? source.batch : source.plan;
      if (!groups.has(id)) groups.set(id, await approversOfGroup(gateway, source.kind, id));
      people.push(...groups.get(id)!);
    }
    own.approvers = [...new Set([...own.approvers, ...people])];
  }
  return found;
}

/** A sub-agent's id is its enrolled agent's, a full stop, and its own part. */
export const isOfAgent = (id: string, agent: string | undefined) =>
  agent === undefined || id === agent || id.startsWith(`${agent}.`);
