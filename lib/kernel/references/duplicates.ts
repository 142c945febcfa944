import type { History } from "../history";
import type { NormalForm } from "../intents/normal-form";
import { failedDuplicateCount, keyTalliesOf, soughtNumbersOf } from "../intents/tallies";
import { paymentsOf, type Shares } from "../records/bills";
import type { RealmState } from "../state";
import { isRepeatOf, memoOf, type Citation } from "./citations";

/** The earlier intents that one probably repeats. */
interface Repeats {
  isDuplicate: boolean;
  twin: string | undefined;
  turnedDown: string | undefined;
  /** Whichever of the two there are came from the same agent. */
  isOwn: boolean;
}

/**
 * Looks among the intents that are open or executed, or only among those that have had a token. Parts of a bill
 * are no duplicates of each other while the bill covers them all.
 */
export function repeatsOf(
  state: RealmState,
  { proposal }: Pick<NormalForm, "proposal">,
  bills: Shares | undefined,
  history: History,
  among: "live" | "committed",
): Repeats {
  const counts = ({ intent, stage }: Citation) =>
    intent !== proposal.id && (stage === "committed" || (stage === "waiting" && among === "live"));
  const isCovered =
    bills?.excessMinor === 0n &&
    (among === "committed" ||
      bills.shares.every(({ minor, waitingMinor, remaining }) => minor + waitingMinor <= remaining.minor));
  const parts = new Set(
    (isCovered ? bills.shares : [])
      .flatMap(({ number, bill }) => paymentsOf(memoOf(history, number), bill))
      .filter(counts)
      .map(({ intent }) => intent),
  );
  const similar = soughtNumbersOf(proposal).flatMap((number) =>
    memoOf(history, number).citations.filter((earlier) => isRepeatOf(number, earlier)),
  );
  const twin = similar.find((earlier) => counts(earlier) && !parts.has(earlier.intent));
  const refused = similar.findLast(({ stage }) => stage === "turnedDown");

  const keys = keyTalliesOf(history, state, proposal);
  // One that waited for its payee already counts itself.
  const itself = Number(among === "live" && state.intents.has(proposal.id));
  const sharesKey =
    keys.reduce((sum, key) => sum + key[among], 0) > failedDuplicateCount(proposal) + itself + parts.size;
  const twinId = twin?.intent ?? (sharesKey ? keys.find(({ live }) => live > 0)!.first : undefined);
  const turnedDown = refused?.intent ?? keys.find((key) => key.turnedDown)?.turnedDown;
  return {
    isDuplicate: twin !== undefined || sharesKey,
    twin: twinId,
    turnedDown,
    isOwn:
      (twin ?? refused) !== undefined &&
      (!twinId || twin?.agent === proposal.agent) &&
      (!turnedDown || refused?.agent === proposal.agent),
  };
}
