import { escalate } from "./approvals/escalate";
import { recountApprovals } from "./approvals/recount-approvals";
import { vote } from "./approvals/vote";
import { handleExceptions } from "./bank/handle-exceptions";
import { bookLines, finishFile, noteMissing, noteStatuses } from "./bank/reconcile";
import { splitTexts } from "./bank/split-texts";
import { submitBatch } from "./batches/submit-batch";
import { voteOnBatch } from "./batches/vote-on-batch";
import type { CommandDefinition, EntryOf } from "./command";
import { noteDivergence } from "./evidence/note-divergence";
import { noteExport } from "./evidence/note-export";
import { setClock } from "./evidence/set-clock";
import { witnessLog } from "./evidence/witness-log";
import { foundRealm } from "./founding/found-realm";
import { delegateGrant } from "./grants/delegate-grant";
import { acceptIntent } from "./intents/accept-intent";
import { closeIntent } from "./intents/close-intent";
import { deferIntent } from "./intents/defer-intent";
import { proposeIntent } from "./intents/propose-intent";
import { recheckPayee } from "./intents/recheck-payee";
import { noteRecall } from "./intents/recall";
import { commentOnIntent, reviewFlag } from "./intents/remark";
import { resumeIntent } from "./intents/resume-intent";
import { settleIntent } from "./intents/settle-intent";
import { answerReview } from "./oversight/answer-review";
import { concludeReview } from "./oversight/conclude-review";
import { concludeTest, labelReview, sendTest } from "./oversight/measure-reviewers";
import { testModel } from "./oversight/test-model";
import { revokePerson } from "./people/revoke-person";
import { callTool } from "./pass-through/call-tool";
import { pinTool } from "./pass-through/pin-tool";
import { answerStep } from "./plans/answer-step";
import { endPlan } from "./plans/end-plan";
import { handleEffect } from "./plans/handle-effect";
import { submitPlan } from "./plans/submit-plan";
import { voteOnPlan } from "./plans/vote-on-plan";
import { importLedger, listBills } from "./records/import-ledger";
import { carryNumbers } from "./references/carry-over";
import { draftChange } from "./signing/draft-change";
import { signChange } from "./signing/sign-change";
import { withdrawChange } from "./signing/withdraw-change";
import { stop } from "./stops/stop";
import { mintToken } from "./tokens/mint-token";
import { spendToken } from "./tokens/spend-token";
import { upgradeRules } from "./versions/upgrade-rules";

export const COMMANDS = {
  "bank.book": bookLines,
  "bank.file": finishFile,
  "bank.miss": noteMissing,
  "bank.split": splitTexts,
  "bank.status": noteStatuses,
  "batch.submit": submitBatch,
  "batch.vote": voteOnBatch,
  "change.draft": draftChange,
  "change.sign": signChange,
  "change.withdraw": withdrawChange,
  "clock.set": setClock,
  "directory.revoke": revokePerson,
  "effect.handle": handleEffect,
  "exception.handle": handleExceptions,
  "flag.review": reviewFlag,
  "grant.delegate": delegateGrant,
  "intent.accept": acceptIntent,
  "intent.close": closeIntent,
  "intent.comment": commentOnIntent,
  "intent.recall": noteRecall,
  "intent.defer": deferIntent,
  "intent.propose": proposeIntent,
  "intent.recheck": recheckPayee,
  "intent.recount": recountApprovals,
  "intent.resume": resumeIntent,
  "intent.settle": settleIntent,
  "intent.vote": vote,
  "ledger.import": importLedger,
  "ledger.list": listBills,
  "log.diverge": noteDivergence,
  "log.export": noteExport,
  "log.witness": witnessLog,
  "model.test": testModel,
  "plan.answer": answerStep,
  "plan.end": endPlan,
  "plan.submit": submitPlan,
  "plan.vote": voteOnPlan,
  "realm.found": foundRealm,
  "references.carry": carryNumbers,
  "review.answer": answerReview,
  "review.conclude": concludeReview,
  "review.label": labelReview,
  "rules.upgrade": upgradeRules,
  stop,
  "test.conclude": concludeTest,
  "test.send": sendTest,
  "token.mint": mintToken,
  "token.spend": spendToken,
  "tool.call": callTool,
  "tool.pin": pinTool,
  "vote.chase": escalate,
};

export type CommandKind = keyof typeof COMMANDS;

/** The entry that one kind of command makes; without an argument, any entry. */
export type Entry<K extends CommandKind = CommandKind> = K extends unknown
  ? (typeof COMMANDS)[K] extends CommandDefinition<infer C, infer O>
    ? EntryOf<C, O>
    : never
  : never;

export type Command<K extends CommandKind = CommandKind> = Entry<K>["command"];

export function commandDefinition(kind: string): CommandDefinition<Command, Entry["outcome"]> | undefined {
  return Object.hasOwn(COMMANDS, kind)
    ? (COMMANDS[kind as CommandKind] as CommandDefinition<Command, Entry["outcome"]>)
    : undefined;
}

export function isEntry<K extends CommandKind>(
  entry: Entry,
  kind: K,
): entry is Extract<Entry, { command: { kind: K } }> {
  return entry.command.kind === kind;
}
