import { groupBy } from "../../kernel/group-by";
import { displayMoney } from "../../kernel/money/display";
import { formatMoney } from "../../kernel/money/money";
import type { RealmState } from "../../kernel/state";
import { FATE_GROUPS, type Fate } from "../intents/fate";
import { addUp, type Cell } from "./cells";

/** A sentence about an agent, and the status that lists the intents behind it. */
export interface Unusual {
  agent: string;
  name: string;
  status: "paid" | "play" | "denied" | "wrong";
  text: string;
}

const TIMES = 2;
/** A rise of less than one in this many, of all that was paid, is not worth a line. */
const SMALLEST_PART = 100n;
const FEWEST_DENIALS = 5;

const countOf = (cells: Cell[], fates: readonly Fate[]) =>
  cells.reduce((sum, { fate, count }) => (fates.includes(fate) ? sum + count : sum), 0);

const kindOf = ({ currency, money }: Cell) => `${currency} ${money}`;
const paidIn = (cells: Cell[]) =>
  addUp(
    cells.filter(({ fate, currency }) => fate === "executed" && currency),
    kindOf,
  );
const shown = ({ currency, minor }: Cell) => displayMoney(formatMoney({ currency: currency!, minor }));

function* changesIn(
  now: Cell[],
  before: Cell[],
  allPaid: Cell[],
): Generator<Pick<Unusual, "status" | "text">> {
  const wrong = countOf(now, FATE_GROUPS.wrong);
  if (wrong > 0)
    yield {
      status: "wrong",
      text: `had ${wrong === 1 ? "an intent" : `${wrong} intents`} fail, come back or be booked differently`,
    };
  for (const paid of paidIn(now)) {
    const earlier = paidIn(before).find((cell) => kindOf(cell) === kindOf(paid));
    const [was, all] = [earlier?.minor ?? 0n, allPaid.find((cell) => kindOf(cell) === kindOf(paid))!.minor];
    if (paid.minor < BigInt(TIMES) * was || (paid.minor - was) * SMALLEST_PART < all) continue;
    const play = paid.money === "play" ? " of play money" : "";
    yield {
      status: play ? "play" : "paid",
      text: `paid ${shown(paid)}${play}, against ${earlier ? shown(earlier) : "none"} before`,
    };
  }
  const [denied, earlier] = [countOf(now, ["denied"]), countOf(before, ["denied"])];
  if (denied >= Math.max(FEWEST_DENIALS, TIMES * earlier))
    yield { status: "denied", text: `was denied ${denied} times, against ${earlier} before` };
}

/** Agents whose payments went wrong, or that paid or were denied at least twice as much as in the period before. */
export function unusualIn({ agents }: RealmState, now: Cell[], before: Cell[]): Unusual[] {
  const allPaid = paidIn(now);
  const earlier = groupBy(before, ({ agent }) => agent);
  return [...groupBy(now, ({ agent }) => agent)]
    .flatMap(([agent, own]) =>
      [...changesIn(own, earlier.get(agent) ?? [], allPaid)].map((change) => ({
        ...change,
        agent,
        name: agents.get(agent)!.name,
      })),
    )
    .sort((left, right) => Number(right.status === "wrong") - Number(left.status === "wrong"));
}
