import pLimit from "p-limit";
import { bulk } from "../adapters/store/bulk";
import { lockHead, queryEntries, readHead, type Head } from "../adapters/store/entries";
import { groupCommit } from "../adapters/store/group-commit";
import type { Bulk } from "../adapters/store/store";
import { storedHistory } from "../adapters/store/stored-history";
import { authorizes } from "../kernel/evidence/halt";
import type { RealmLog } from "../kernel/realm-log";
import { isRefusal, refuse, type Refusal } from "../kernel/refusal";
import { signedAt } from "../kernel/signing/statement";
import { applyStored, catchUp } from "./catch-up";
import { realmClock } from "./clock";
import { isTimeless } from "./clock-faults";
import { readMark } from "./clock-mark";
import { ENTRIES_PER_TURN, openCommit, readsOfAll, type Veto } from "./commit";
import type { CommitListener, Committed, Dependencies, Logged, Sequencer, Submission } from "./gateway";
import type { Projector } from "./projector";
import { seenHead } from "./seen-head";
import { snapshotsOf } from "./snapshots";
import { consultDatabase } from "./watch-clock";

const MAX_GROUP = 512;
/** A request takes this many turns of the event loop to get here from its socket. */
const TURNS_TO_JOIN = 3;
/** Beyond this many waiting commands new proposals are shed. People's commands never are. */
const MAX_WAITING = 4096;
/** One agent, with its sub-agents, fills only this much of the queue, which leaves room for the others. */
const MAX_WAITING_PER_AGENT = 1024;

const overloaded = refuse(
  "unavailable",
  "overloaded",
  "The gateway is overloaded. Send the same request again",
);
const tooManyAtOnce = refuse(
  "throttled",
  "too_many_at_once",
  `An agent has at most ${MAX_WAITING_PER_AGENT} proposals being decided at once. Send the same request again`,
);
const uncertain = refuse(
  "unavailable",
  "commit_failed",
  "The database did not confirm the write. Send the same request again",
);

const databaseFailed = {
  type: "database.failed",
  title: "The database failed a read or a write",
  lines: ["Nothing is decided while that lasts. The server carries on by itself once the database is back."],
};

type Job = { submission: Submission; dryRun: boolean } | { look: () => unknown; isProbe?: true };

/** Takes whatever commands are waiting and commits them together. Nothing is answered before the commit. */
export async function openSequencer(
  dependencies: Dependencies,
  realm: string,
  project: Projector,
): Promise<Sequencer> {
  const { store, log } = dependencies;
  const listeners = new Set<CommitListener>();
  const seen = seenHead(dependencies, realm);
  const reader = bulk(store, store.db);
  const snapshots = snapshotsOf(dependencies, realm);
  let realmLog = await load();
  await seen.checkEarlierLoss(reader);
  /** False from the moment that memory may hold something that the database does not. */
  let sound = true;
  let heldBack = (): Refusal | undefined => undefined;

  async function load(): Promise<RealmLog> {
    const loaded = await snapshots.load();
    const head = await readHead(store.db, realm);
    await seen.check(reader, head);
    await catchUp(dependencies, store.db, realm, loaded, head);
    seen.note(head, loaded);
    snapshots.saveIfDue(loaded, true);
    return loaded;
  }

  const clock = realmClock(dependencies.clock, () => realmLog.state, readMark(dependencies, realm));
  const { now } = clock;
  await consultDatabase(dependencies, clock);

  const loss = () => seen.halt() ?? seen.earlierLoss(realmLog.state);

  /** Call it before `now`, or a doubt that ended in between would let a stale time through. */
  function vetoNow(): Veto {
    const fault = clock.fault();
    return (command, decided) => {
      if (fault && !isTimeless(command, decided)) return fault;
      return decided && authorizes(decided) ? (loss() ?? heldBack()) : undefined;
    };
  }

  function announce(logged: Logged[], own: boolean) {
    if (logged.length === 0) return;
    for (const listener of listeners) {
      try {
        listener(logged, own);
      } catch (error) {
        log.error({ err: error }, "A commit listener failed");
      }
    }
  }

  async function follow(sql: Bulk, head: Head) {
    await seen.check(sql, head);
    if (head.size === realmLog.state.size) return;
    const others: Logged[] = [];
    const pages = queryEntries(sql, realm, realmLog.state.size, head.size);
    sound = false;
    await applyStored(dependencies, realmLog, pages, head, others);
    sound = true;
    seen.note(head, realmLog);
    announce(others, false);
  }

  async function commit(jobs: Job[], results: unknown[]): Promise<Logged[]> {
    const submissions = jobs.flatMap((job) => ("submission" in job ? job.submission : []));
    if (submissions.length === 0 && !jobs.some((job) => "isProbe" in job))
      return follow(reader, await readHead(store.db, realm)).then(() => []);
    const { logged, written } = await store.commit(async (sql) => {
      const history = storedHistory(sql, realm);
      // A connection takes statements in order, so history is read under the lock, in the same round trip.
      const [head] = await Promise.all([
        lockHead(sql, realm),
        history.load(readsOfAll(realmLog, submissions)),
      ]);
      await follow(sql, head);
      sound = submissions.length === 0;
      const veto = vetoNow();
      const work = openCommit(dependencies, sql, realm, realmLog, history, now(), project, veto);
      for (const [position, job] of jobs.entries()) {
        if ("submission" in job)
          results[position] = await (job.dryRun ? work.preview(job.submission) : work.run(job.submission));
      }
      return { logged: work.logged, written: await work.write() };
    });
    sound = true;
    if (written) seen.note(written, realmLog);
    return logged;
  }

  async function runGroup(jobs: Job[]) {
    seen.assertNotHalted();
    const results: unknown[] = [];
    try {
      if (!sound) realmLog = await load();
      sound = true;
      announce(await commit(jobs, results), true);
    } catch (error) {
      // The write may or may not have happened. Reloading finds out, and callers retry by idempotency key.
      log.error({ err: error }, "The log could not be read or written");
      if (!seen.halt()) dependencies.alerts.raise(databaseFailed);
      throw error;
    }
    snapshots.saveIfDue(realmLog);
    return jobs.map((job, position) => ("look" in job ? job.look() : results[position]));
  }

  const queue = groupCommit(MAX_GROUP, runGroup, TURNS_TO_JOIN);
  const waitingBy = new Map<string | undefined, number>();

  async function enqueue<T>(submission: Submission, dryRun: boolean) {
    const { command } = submission;
    if ("signature" in command && typeof command.signature === "object" && clock.isInQuestion())
      clock.hear("caller", signedAt(command.signature));
    const agent =
      command.kind === "intent.propose" ? realmLog.state.agents.get(command.agent)?.root : undefined;
    const waiting = waitingBy.get(agent) ?? 0;
    if (agent && waiting >= MAX_WAITING_PER_AGENT) return tooManyAtOnce;
    if (agent && queue.waiting() >= MAX_WAITING) return overloaded;
    waitingBy.set(agent, waiting + 1);
    try {
      return (await queue.add({ submission, dryRun })) as T;
    } catch {
      return seen.halt() ?? uncertain;
    } finally {
      waitingBy.set(agent, waitingBy.get(agent)! - 1);
    }
  }

  const inOrder = pLimit(1);
  const submitAll = (submissions: Submission[]) =>
    inOrder(async () => {
      for (const rest = [...submissions]; rest.length > 0;) {
        const some = rest.splice(0, ENTRIES_PER_TURN);
        for (const answer of await Promise.all(some.map((one) => enqueue<Committed>(one, false))))
          if (!isRefusal(answer)) answer.overflow.forEach((more) => rest.push(more));
      }
    });

  async function submit(submission: Submission) {
    const answer = await enqueue<Committed>(submission, false);
    if (!isRefusal(answer) && answer.overflow.length > 0) await submitAll(answer.overflow);
    return answer;
  }

  return {
    submit: submit as Sequencer["submit"],
    submitAll,
    isBusy: () => queue.waiting() >= ENTRIES_PER_TURN,
    preview: (submission) => enqueue(submission as Submission, true),
    read: (look) =>
      new Promise((resolve, reject) => {
        // An error in one caller's function belongs to that caller alone.
        const attempt = async () => look(realmLog.state, now());
        queue.add({ look: () => resolve(attempt()) }).catch(reject);
      }),
    probe: async () => void (await queue.add({ look: () => undefined, isProbe: true })),
    peek: () => realmLog.state,
    now,
    holdBack: (reason) => void (heldBack = reason),
    realmClock: clock,
    impediment: () => loss() ?? (clock.awaitsCaller() ? undefined : clock.fault()) ?? heldBack(),
    onCommit(listener) {
      listeners.add(listener);
      return () => listeners.delete(listener);
    },
    async idle() {
      await submitAll([]);
      await queue.idle();
      await snapshots.idle();
    },
  };
}
