import { z } from "zod";
import { checkRole, type PersonCaller } from "../../engine/caller";
import type { Gateway } from "../../engine/gateway";
import { groupBy } from "../../kernel/group-by";
import { isRefusal, parseWith } from "../../kernel/refusal";

const MAX_VOTES = 20_000;
export const HASTY_SECONDS = 3;

const periodSchema = z.object({ days: z.coerce.number().int().min(1).max(366).default(30) });

interface Cast {
  person: string;
  decision: string;
  holds: string[];
  waitedMs: number;
  /** An approval that came within seconds of the same person's vote before it. */
  hasty: boolean;
}

function figuresOf(votes: Cast[]) {
  const waits = votes.map(({ waitedMs }) => waitedMs).sort((left, right) => left - right);
  const nearestRank = (share: number) => waits[Math.ceil(share * waits.length) - 1] ?? 0;
  const count = (decision: string) => votes.filter((vote) => vote.decision === decision).length;
  return {
    votes: votes.length,
    approved: count("approve"),
    rejected: count("reject"),
    returned: count("return"),
    hasty: votes.filter(({ hasty }) => hasty).length,
    medianMs: nearestRank(0.5),
    slowMs: nearestRank(0.9),
  };
}

function figuresBy(votes: Cast[], keysOf: (vote: Cast) => string[]) {
  const keyed = votes.flatMap((vote) => keysOf(vote).map((key) => ({ ...vote, key })));
  const groups = groupBy(keyed, ({ key }) => key);
  return Array.from(groups, ([key, own]) => ({ key, ...figuresOf(own) })).sort(
    (left, right) => right.votes - left.votes,
  );
}

export type Figures = ReturnType<typeof figuresBy>[number];

/** How people have voted on intents and batches, and how long after the proposal, by person and by hold. */
export async function voteStatistics(gateway: Gateway, caller: PersonCaller, input: unknown) {
  const period = (await checkRole(gateway, caller, ["admin", "auditor"])) ?? parseWith(periodSchema, input);
  if (isRefusal(period)) return period;
  const rows = await gateway.store.db.vote.findMany({
    where: { realm: gateway.id, time: { gte: gateway.now() - period.days * 86_400_000 } },
    orderBy: { time: "desc" },
    take: MAX_VOTES,
    select: { time: true, person: true, decision: true, holds: true, waitedMs: true },
  });
  const lastVoted = new Map<string, number>();
  const votes = rows.toReversed().map(({ time, person, decision, holds, waitedMs }): Cast => {
    const hasty =
      decision === "approve" && Number(time) - (lastVoted.get(person) ?? -Infinity) < HASTY_SECONDS * 1000;
    lastVoted.set(person, Number(time));
    return { person, decision, hasty, holds: JSON.parse(holds) as string[], waitedMs: Number(waitedMs) };
  });
  return {
    ...period,
    /** Set when the period holds more votes than are read: the time from which they are counted. */
    cutAt: rows.length === MAX_VOTES ? Number(rows.at(-1)!.time) : undefined,
    all: figuresOf(votes),
    people: figuresBy(votes, ({ person }) => [person]),
    holds: figuresBy(votes, ({ holds }) => holds),
  };
}
