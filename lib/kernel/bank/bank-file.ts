import { digestSchema, idSchema } from "../catalogue/names";
import type { CommandDefinition } from "../command";
import type { History, HistoryValue } from "../history";
import type { Settlement } from "../intents/status";
import { hasRole } from "../lookup";
import { refuse, type Refusal } from "../refusal";
import type { Person, RealmState } from "../state";
import { executionIn } from "./executions";
import { isException, type MatchOutcome } from "./outcome";
import { endIfDeferred, freedBy, notePaidAfterFailure } from "./paid-after-failure";

// What the three commands that bring a bank's word into the log have in common.

/** The most that an entry may hold. */
export const LINES_PER_ENTRY = 30;

/** As many as always fit one entry, each with the digest of its text. */
export const LINES_THAT_FIT = 25;

export const bankFileFields = {
  /** The SHA-256 of the bank's file. */
  file: digestSchema,
  /** Absent when the file came from a connector. */
  uploadedBy: idSchema.optional(),
  /** Who owns the exceptions that this raises, until they are handed on. */
  owner: idSchema,
};

export interface BankFileInfo {
  file: string;
  uploadedBy?: string | undefined;
  owner: string;
}

/** What one item of the bank's word turned out to be. Empty if it told nothing new. */
export interface MatchResult {
  outcome?: MatchOutcome;
  /** What was authorized, where that is not what was booked. */
  authorized?: string | undefined;
  /** The expectation that covers it. */
  rule?: string;
  /** The intent's settlement from now on. */
  settlement?: Settlement | undefined;
  /** What its settlement would be. Its outcome is open, and one person's file does not end that. */
  claimed?: Settlement | undefined;
  /** The intent had been reported as missing, and that exception is now closed. */
  found?: true | undefined;
  /** What remains of the total that this is a detail of. */
  rest?: string;
  /** The intent had failed and is now said to be paid. These are what its failure freed. */
  freed?: string[];
}

export const isNews = ({ outcome, settlement, claimed }: MatchResult) =>
  (outcome ?? settlement ?? claimed) !== undefined;

export const exceptionKey = (line: string) => `exception ${line}`;

/** The id of an exception that concerns an intent and has no line on a statement. */
export const intentLineId = (intent: string, outcome: MatchOutcome) => `${intent}-${outcome}`;

export const mayReconcile = (person: Person | undefined) =>
  hasRole(person, "admin") || hasRole(person, "approver");

export function checkImporter(
  { people }: RealmState,
  { owner, uploadedBy = owner }: BankFileInfo,
): Refusal | undefined {
  return mayReconcile(people.get(owner)) && mayReconcile(people.get(uploadedBy))
    ? undefined
    : refuse("forbidden", "wrong_role", "Only admins and approvers import files and own exceptions");
}

/** Changes to a history that can be read back, and are then thrown away. */
function scratchOver(history: History): History {
  const changed = new Map<string, HistoryValue>();
  return {
    get: (key) => changed.get(key) ?? history.get(key),
    set: (key, memo) => void changed.set(key, memo),
  };
}

export const NOTHING_NEW = "nothing_new";

export const NEEDS_VERSION_2 = refuse("invalid", "invalid_command", "This needs version 2 of the rules");

interface ItemReconciler<C, Item> {
  items(command: C): Item[];
  /** Whether the command has anything that version 1 of the rules did not know. */
  needsVersion2?(command: C): boolean;
  intentOf(item: Item): string | undefined;
  /** The id of the exception that the item would raise. */
  lineOf(item: Item, outcome: MatchOutcome): string;
  /** Updates history as it goes, since a later item may concern the same intent. */
  judge(item: Item, command: C, history: History, state: RealmState): MatchResult;
}

/** `decide` judges on a scratch history and `remember` on the real one, so the two cannot differ. */
export function reconcilesItems<C extends BankFileInfo & { kind: string }, Item>({
  items,
  needsVersion2,
  intentOf,
  lineOf,
  judge,
}: ItemReconciler<C, Item>): Pick<
  CommandDefinition<C, { verdicts: MatchResult[] }>,
  "decide" | "remember" | "apply"
> {
  const openIntentOf = (state: RealmState, item: Item) => {
    const intent = state.intents.get(intentOf(item) ?? "");
    return intent?.reservation?.spentAt ? intent : undefined;
  };

  const judgeAll = (state: RealmState, command: C, history: History) =>
    items(command).map((item): MatchResult => {
      const id = intentOf(item);
      const before = id !== undefined && state.rules >= 2 ? executionIn(history, id) : undefined;
      const verdict = judge(item, command, history, state);
      const { outcome, settlement, found } = verdict;
      if (isException(outcome))
        history.set(exceptionKey(lineOf(item, outcome!)), { owner: command.owner, version: state.size });
      if (found) history.set(exceptionKey(intentLineId(id!, "missing")), { closed: 1 });
      // What came back had been paid, and an upload is only a person's word that it came back.
      const isPaid =
        settlement === "accepted" ||
        settlement === "booked" ||
        (settlement === "returned" && command.uploadedBy !== undefined);
      const wasFailure = before && !state.intents.has(id!) && (before.fate === "failed" || before.owed);
      if (isPaid && wasFailure) return { ...verdict, freed: freedBy(before) };
      if (!settlement || !openIntentOf(state, item)) return verdict;
      return { ...verdict, settlement: undefined, claimed: settlement };
    });

  return {
    decide(state, command, { history }) {
      if (state.rules < 2 && needsVersion2?.(command)) return NEEDS_VERSION_2;
      // The bank's own word settles an intent first. A person's is kept for those who will.
      const isClaim = state.rules >= 2 && command.uploadedBy !== undefined;
      if (!isClaim && items(command).some((item) => openIntentOf(state, item)))
        return refuse("conflict", "intent_open", "An intent that the bank names has not been settled yet");
      const verdicts = judgeAll(state, command, scratchOver(history));
      if (verdicts.some(isNews)) return checkImporter(state, command) ?? { verdicts };
      return refuse("conflict", NOTHING_NEW, "The log already holds all of this");
    },
    remember: (history, state, { command }) => void judgeAll(state, command, history),
    apply(state, { command, outcome: { verdicts } }) {
      for (const [position, item] of items(command).entries()) {
        const intent = openIntentOf(state, item);
        const verdict = verdicts[position]!;
        notePaidAfterFailure(state, verdict.freed ?? []);
        if (isNews(verdict)) endIfDeferred(state, state.intents.get(intentOf(item) ?? ""));
        if (intent && isNews(verdict))
          intent.claimed = { settlement: verdict.claimed ?? intent.claimed?.settlement };
      }
    },
  };
}
