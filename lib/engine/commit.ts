import { insertEntries, writeHead, type Head } from "../adapters/store/entries";
import type { Pipeline } from "../adapters/store/store";
import type { StoredHistory } from "../adapters/store/stored-history";
import { collectWrites } from "../adapters/store/writes";
import type { Command, Entry } from "../kernel/all-commands";
import { attachmentsOf, readsOf } from "../kernel/decide";
import { draft, record, type RealmLog } from "../kernel/realm-log";
import { isRefusal, refuse, type Refusal } from "../kernel/refusal";
import { headOf } from "./checkpoints";
import { checkDenialLimit } from "./denial-limit";
import { followUpsOf } from "./follow-ups";
import type { Committed, Dependencies, Logged, Submission } from "./gateway";
import { takingTurns } from "./in-turns";
import { ownTokenCrypto } from "./own-tokens";
import type { Projector } from "./projector";

/** PostgreSQL writes these while the next are being decided. */
const ENTRIES_PER_SEND = 32;
/** About 10 ms of work, which is as much as a commit takes of what could go in a later one. */
export const ENTRIES_PER_TURN = 128;

/** This process's own reason to refuse, given the entry that the rules made of a command, if any. */
export type Veto = (command: Command, decided: Entry | undefined) => Refusal | undefined;

export const readsOfAll = ({ state }: RealmLog, submissions: Submission[]) =>
  submissions.flatMap(({ command }) => readsOf(state, command));

/** The work of one transaction, under the realm's lock, at one moment of realm time. */
export function openCommit(
  dependencies: Dependencies,
  sql: Pipeline,
  realm: string,
  realmLog: RealmLog,
  history: StoredHistory,
  time: number,
  project: Projector,
  veto: Veto,
) {
  const { crypto, policy } = dependencies;
  const { state } = realmLog;
  const trusting = ownTokenCrypto(dependencies);
  const writes = collectWrites(realm);
  const projecting = { realm, state, policy, writes };
  const logged: Logged[] = [];
  let sent = 0;
  const giveWay = takingTurns();
  const contextOf = ({ objects, isOwnToken }: Submission) => ({
    crypto: isOwnToken ? trusting : crypto,
    policy,
    history,
    time,
    objects,
  });

  function tryDraft(submission: Submission) {
    const { command, objects, attachments } = submission;
    try {
      const drafted = draft(realmLog, command, contextOf(submission));
      const vetoed = veto(command, isRefusal(drafted) ? undefined : drafted.entry);
      if (vetoed) return vetoed;
      if (isRefusal(drafted) || attachmentsOf(command, objects).every((digest) => attachments?.[digest]))
        return drafted;
      return refuse("invalid", "attachment_missing", "Something that the command names was not sent with it");
    } catch (error) {
      // Deciding changes nothing, so one command's fault need not fail the others.
      dependencies.log.error({ err: error, kind: command.kind }, "A command could not be decided");
      return refuse("unavailable", "undecidable", "The request could not be decided, and changed nothing");
    }
  }

  const overDenialLimit = (entry: Entry, submission: Submission) =>
    checkDenialLimit(state, entry, submission.sequel, contextOf(submission), dependencies.denialsPerHour);

  async function loadHistoryOf(sequel: Submission[]) {
    for (let start = 0; start < sequel.length; start += 8 * ENTRIES_PER_TURN) {
      await history.load(readsOfAll(realmLog, sequel.slice(start, start + 8 * ENTRIES_PER_TURN)));
      await giveWay();
    }
  }

  function sendSoFar(): void {
    insertEntries(sql, realm, logged.slice(sent));
    writes.sendIntents(sql);
    sent = logged.length;
  }

  async function run(submission: Submission): Promise<Committed | Refusal> {
    const first = logged.length;
    if (first - sent >= ENTRIES_PER_SEND) sendSoFar();
    if (submission.sequel) await loadHistoryOf(submission.sequel);
    const stack = [submission];
    let overflow: Submission[] = [];
    for (let next = stack.pop(); next; next = stack.pop()) {
      if (logged.length - sent >= ENTRIES_PER_TURN) {
        sendSoFar();
        history.flush(sql);
        await giveWay();
      }
      const reads = readsOf(state, next.command);
      if (!history.has(reads)) await history.load([...reads, ...readsOfAll(realmLog, stack)]);
      const drafted = tryDraft(next);
      if (isRefusal(drafted)) {
        if (next === submission) return drafted;
        continue;
      }
      const flood = next === submission && (await overDenialLimit(drafted.entry, submission));
      if (flood) return flood;
      // An object can be a change of thousands of parts, so that each step with it is long.
      if (next.objects) await giveWay();
      const { entry, leaf, nodes } = record(realmLog, drafted, contextOf(next));
      const made = {
        entry,
        leaf,
        nodes,
        objects: next.objects,
        attachments: next.attachments,
        progress: undefined,
      };
      logged.push(made);
      if (next.objects) await giveWay();
      project(made, projecting);
      const following = next.sequel ?? followUpsOf(dependencies, state, entry);
      // No rule relies on a follow-up, so they can wait for a later commit. A sequel cannot.
      if (!next.sequel && following.length > ENTRIES_PER_TURN)
        overflow = overflow.concat(following.splice(ENTRIES_PER_TURN));
      for (const followUp of following.toReversed()) stack.push(followUp);
    }
    return { entry: logged[first]!.entry, logged: logged.slice(first), overflow };
  }

  return {
    logged,
    run,
    async preview(submission: Submission): Promise<Entry | Refusal> {
      await history.load(readsOf(state, submission.command));
      const drafted = tryDraft(submission);
      return isRefusal(drafted) ? drafted : drafted.entry;
    },
    /** Resolves to the new head, if there is one. */
    async write(): Promise<Head | undefined> {
      if (logged.length === 0) return undefined;
      sendSoFar();
      history.flush(sql);
      const head = headOf(dependencies, realmLog);
      writeHead(sql, realm, head);
      await writes.flush(sql);
      return head;
    },
  };
}
