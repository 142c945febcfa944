import { draft, record, type Book } from "../realm/book";
import type { Entry } from "../realm/commands";
import { attachmentsOf, readsOf } from "../realm/decide";
import { isRefusal, refuse, type Refusal } from "../refusal";
import { bulk } from "../store/bulk";
import { insertEntries, writeHead } from "../store/entries";
import type { Db } from "../store/store";
import type { StoredHistory } from "../store/stored-history";
import { collectWrites } from "../store/writes";
import { headOf } from "./checkpoints";
import { followUpsOf } from "./follow-ups";
import type { Committed, Logged, Parts, Submission } from "./gateway";
import type { TokenChecks } from "./own-tokens";
import { project } from "./projections";

/** PostgreSQL writes these while the next are being decided. */
const ENTRIES_PER_SEND = 32;

export const readsOfAll = ({ state }: Book, submissions: Submission[]) =>
  submissions.flatMap(({ command }) => readsOf(state, command));

/** The work of one transaction, under the realm's lock, at one moment of realm time. */
export function openCommit(
  parts: Parts,
  db: Db,
  realm: string,
  book: Book,
  history: StoredHistory,
  time: number,
  ownTokens: TokenChecks,
) {
  const { crypto, policy } = parts;
  const { state } = book;
  const sql = bulk(parts.store, db);
  const writes = collectWrites(realm);
  const projecting = { realm, state, policy, writes };
  const logged: Logged[] = [];
  let sent = 0;
  const contextOf = ({ objects, isOwnToken }: Submission) => ({
    crypto: isOwnToken ? ownTokens.crypto : crypto,
    policy,
    history,
    time,
    objects,
  });

  function tryDraft(submission: Submission) {
    const { command, objects, attachments } = submission;
    try {
      const drafted = draft(book, command, contextOf(submission));
      if (isRefusal(drafted) || attachmentsOf(command, objects).every((digest) => attachments?.[digest]))
        return drafted;
      return refuse("invalid", "attachment_missing", "Something that the command names was not sent with it");
    } catch (error) {
      // Deciding changes nothing, so one command's fault need not fail the others.
      parts.log.error({ err: error, kind: command.kind }, "A command could not be decided");
      return refuse("unavailable", "undecidable", "The request could not be decided, and changed nothing");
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
    const stack = [submission];
    for (let next = stack.pop(); next; next = stack.pop()) {
      const reads = readsOf(state, next.command);
      if (!history.has(reads)) await history.load([...reads, ...readsOfAll(book, stack)]);
      const drafted = tryDraft(next);
      if (isRefusal(drafted)) {
        if (next === submission) return drafted;
        continue;
      }
      const { entry, leaf, nodes } = record(book, drafted, contextOf(next));
      const made = {
        entry,
        leaf,
        nodes,
        objects: next.objects,
        attachments: next.attachments,
        progress: undefined,
      };
      logged.push(made);
      project(made, projecting);
      for (const followUp of (next.sequel ?? followUpsOf(parts, state, entry)).toReversed())
        stack.push(followUp);
    }
    return { entry: logged[first]!.entry, logged: logged.slice(first) };
  }

  return {
    logged,
    run,
    async preview(submission: Submission): Promise<Entry | Refusal> {
      await history.load(readsOf(state, submission.command));
      const drafted = tryDraft(submission);
      return isRefusal(drafted) ? drafted : drafted.entry;
    },
    async write(): Promise<void> {
      if (logged.length === 0) return;
      sendSoFar();
      history.flush();
      writeHead(sql, realm, headOf(parts, book));
      await writes.flush(sql, db);
      await ownTokens.confirm();
    },
  };
}
