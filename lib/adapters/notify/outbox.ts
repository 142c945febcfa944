import type { Prisma } from "../../../prisma/generated/sqlite/client";
import { groupBy } from "../../kernel/group-by";
import type { Store } from "../store/store";
import type { Failure, Message, Notice } from "./notice";

export const LEASE_MS = 300_000;
export const GIVE_UP_MS = 3 * 86_400_000;
const KEEP_MS = 7 * 86_400_000;
const RETRY_SECONDS = [5, 30, 120, 600, 1800, 3600, 7200];

interface Line {
  realm: string;
  channel: string;
}

export function outboxRow(
  { realm, channel }: Line,
  { id, time, person, notice }: Omit<Message, "attempts">,
): Prisma.OutboxCreateManyInput {
  return {
    id,
    realm,
    channel,
    person,
    time,
    notice: JSON.stringify(notice),
    status: "pending",
    attempts: 0,
    dueAt: time,
  };
}

/**
 * Leases a channel's due messages. If this write is lost, they are still due. If it is committed but reported
 * as failed, or the process dies, they fall due again when the lease ends.
 */
export async function takeDue(store: Store, line: Line, now: number, take: number): Promise<Message[]> {
  const where = { ...line, status: "pending", dueAt: { lte: now } };
  if (!(await store.db.outbox.findFirst({ where, select: { id: true } }))) return [];
  return store.write(async ({ db, lock }) => {
    await lock(`outbox ${line.realm} ${line.channel}`);
    const rows = await db.outbox.findMany({ where, orderBy: { dueAt: "asc" }, take });
    await db.outbox.updateMany({
      where: { id: { in: rows.map(({ id }) => id) } },
      data: { dueAt: now + LEASE_MS, attempts: { increment: 1 } },
    });
    return rows.map(({ id, time, person, attempts, notice }) => ({
      id,
      time: Number(time),
      person: person ?? undefined,
      attempts: attempts + 1,
      notice: JSON.parse(notice) as Notice,
    }));
  });
}

/** How long to wait before the next attempt. Undefined if there is to be none. */
export function retryWaitMs({ time, attempts }: Message, failure: Failure, now: number): number | undefined {
  if (failure.permanent || now - time >= GIVE_UP_MS) return undefined;
  const backOffMs = 1000 * RETRY_SECONDS[Math.min(attempts, RETRY_SECONDS.length) - 1]!;
  return Math.max(backOffMs, Math.min(failure.retryAfterMs ?? 0, 1000 * RETRY_SECONDS.at(-1)!));
}

function afterAttempt(message: Message, failure: Failure | undefined, now: number) {
  if (!failure) return { status: "delivered", dueAt: now, error: null };
  const waitMs = retryWaitMs(message, failure, now);
  return waitMs === undefined
    ? { status: "failed", dueAt: now, error: failure.error }
    : { status: "pending", dueAt: now + waitMs, error: failure.error };
}

/** If this write is lost, the messages are sent again under the same ids when their lease ends. */
export function noteAttempts(store: Store, attempts: [Message, Failure | undefined][], now: number) {
  const byChange = groupBy(attempts, ([message, failure]) =>
    JSON.stringify(afterAttempt(message, failure, now)),
  );
  return store.write(async ({ db }) => {
    for (const [change, same] of byChange) {
      const ids = same.map(([{ id }]) => id);
      await db.outbox.updateMany({ where: { id: { in: ids }, status: "pending" }, data: JSON.parse(change) });
    }
  });
}

/** Makes due at once whatever has failed at least once. */
export function retryNow(store: Store, line: Line, now: number) {
  const where = { ...line, status: { in: ["pending", "failed"] }, error: { not: null } };
  return store.write(({ db }) => db.outbox.updateMany({ where, data: { status: "pending", dueAt: now } }));
}

export async function forgetOld(store: Store, realm: string, now: number): Promise<void> {
  const where = { realm, time: { lt: now - KEEP_MS } };
  if (await store.db.outbox.findFirst({ where, select: { id: true } }))
    await store.write(({ db }) => db.outbox.deleteMany({ where }));
}
