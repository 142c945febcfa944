import { digestSchema, idSchema } from "../catalogue/names";
import type { CommandDefinition } from "../command";
import type { History, HistoryValue } from "../history";
import type { Settlement } from "../intents/settle-intent";
import { hasRole } from "../lookup";
import { refuse, type Refusal } from "../refusal";
import type { Person, RealmState } from "../state";
import { isException, type MatchOutcome } from "./outcome";

// What the three commands that bring a bank's word into the log have in common.

/** As many as always fit one entry. */
export const LINES_PER_ENTRY = 30;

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
  /** The intent had been reported as missing, and that exception is now closed. */
  found?: true | undefined;
}

export const exceptionKey = (line: string) => `exception ${line}`;

/** The id of an exception that concerns an intent and has no line on a statement. */
export const intentLineId = (intent: string, outcome: "missing" | "rejected") => `${intent}-${outcome}`;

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

interface ItemReconciler<C, Item> {
  items(command: C): Item[];
  intentOf(item: Item): string | undefined;
  /** The id of the exception that the item would raise. */
  lineOf(item: Item): string;
  /** Updates history as it goes, since a later item may concern the same intent. */
  judge(item: Item, command: C, history: History, state: RealmState): MatchResult;
}

/** `decide` judges on a scratch history and `remember` on the real one, so the two cannot differ. */
export function reconcilesItems<C extends BankFileInfo & { kind: string }, Item>({
  items,
  intentOf,
  lineOf,
  judge,
}: ItemReconciler<C, Item>): Pick<
  CommandDefinition<C, { verdicts: MatchResult[] }>,
  "decide" | "remember" | "apply"
> {
  const judgeAll = (state: RealmState, command: C, history: History) =>
    items(command).map((item) => {
      const verdict = judge(item, command, history, state);
      if (isException(verdict.outcome))
        history.set(exceptionKey(lineOf(item)), { owner: command.owner, version: state.size });
      if (verdict.found) history.set(exceptionKey(intentLineId(intentOf(item)!, "missing")), { closed: 1 });
      return verdict;
    });

  return {
    decide(state, command, { history }) {
      if (items(command).some((item) => state.intents.get(intentOf(item) ?? "")?.reservation?.spentAt))
        return refuse("conflict", "intent_open", "An intent that the bank names has not been settled yet");
      const verdicts = judgeAll(state, command, scratchOver(history));
      if (verdicts.some(({ outcome, settlement }) => outcome ?? settlement))
        return checkImporter(state, command) ?? { verdicts };
      return refuse("conflict", NOTHING_NEW, "The log already holds all of this");
    },
    remember: (history, state, { command }) => void judgeAll(state, command, history),
    apply: () => undefined,
  };
}
