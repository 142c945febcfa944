import { setImmediate } from "node:timers/promises";
import { BLOCK_ENTRIES, blockOf } from "../../adapters/store/blocks";
import type { Gateway } from "../../engine/gateway";
import { isRefusal, parseWith, refuse, type Refusal } from "../../kernel/refusal";
import { firstEntryAt } from "../evidence/bundle";
import type { Cell } from "./cells";
import { equals, ofAgent, ofAmount, ofRule, ofStatus, ofText, ofVoter } from "./conditions";
import type { Bind, Condition } from "./conditions";
import { filterSchema, periodOf } from "./filter";
import { storedTotals } from "./summaries";

/** The intents that a filter finds: those decided from entry `start` up to `end` that meet every condition. */
export interface Selection {
  gateway: Gateway;
  start: number;
  end: number;
  conditions: Condition[];
  /** The stored totals of the blocks in that range. */
  totals: Map<number, Cell[]>;
}

const MAX_BLOCKS_AT_ONCE = 32;
const FEW_MATCHES = 1000;

/** For a caller who has already been let in. */
export async function select(gateway: Gateway, input: unknown): Promise<Selection | Refusal> {
  const filter = parseWith(filterSchema, input);
  if (isRefusal(filter)) return filter;
  const { q, status, agent, payee, operation, rule, grant, person, min, max } = filter;
  if ((filter.fromTime && !filter.from) || (filter.toTime && !filter.to))
    return refuse("invalid", "invalid_input", "Give a day with the time");
  const { since, until } = periodOf(filter);
  if (since !== undefined && until !== undefined && until <= since)
    return refuse("invalid", "invalid_input", "The period ends before it starts", "to");
  const size = await gateway.read((state) => state.size);
  const state = gateway.peek();
  const [least, most] = [min && ofAmount(state, min, ">="), max && ofAmount(state, max, "<=")];
  if (isRefusal(least)) return least;
  if (isRefusal(most)) return most;
  // Grants have no index of their own, and their holder's serves.
  const holder = state.grants.get(grant ?? "")?.agent;
  const conditions: (Condition | "" | undefined)[] = [
    status && ofStatus(status),
    agent && ofAgent(state, agent),
    payee && equals("payee", payee),
    operation && { ...equals("operation", operation), ofCell: (cell) => cell.operation === operation },
    rule && ofRule(rule),
    grant && equals("grant", grant),
    holder && ofAgent(state, holder),
    least,
    most,
    person && (await ofVoter(gateway, person)),
    q && (await ofText(gateway, q)),
  ];
  const [start, end] = await Promise.all([
    since === undefined ? 0 : firstEntryAt(gateway, since, size),
    until === undefined || until > gateway.now() ? size : firstEntryAt(gateway, until, size),
  ]);
  return {
    gateway,
    start,
    end,
    conditions: conditions.filter((condition) => typeof condition === "object"),
    totals: await storedTotals(gateway, start, end),
  };
}

export const narrowed = (selection: Selection, condition: Condition): Selection => ({
  ...selection,
  conditions: [...selection.conditions, condition],
});

export const mayMatch = ({ conditions }: Selection, cell: Cell) =>
  conditions.every(({ ofCell }) => ofCell?.(cell) ?? true);

function mayHold(selection: Selection, block: number): boolean {
  const { conditions, totals } = selection;
  if (conditions.some(({ mayBeIn }) => mayBeIn?.(block) === false)) return false;
  return totals.get(block)?.some((cell) => mayMatch(selection, cell)) ?? true;
}

/** A stretch of the log, and the SQL that picks the selection's rows out of it. */
export interface Stretch {
  start: number;
  where(bind: Bind): string;
}

/**
 * Goes through a selection from its newest intents back, in stretches short enough that no query holds up a payment.
 * Each `visit` says how many matches it met. Once those reach `enough`, it resolves to the entry that it got to.
 */
export async function walk(
  selection: Selection,
  enough: number,
  visit: (stretch: Stretch) => Promise<number>,
): Promise<number | undefined> {
  const { gateway, conditions } = selection;
  let [met, stride, reached] = [0, 1, selection.end];
  const oldest = blockOf(selection.start);
  for (let block = blockOf(selection.end - 1); block >= oldest; block--) {
    if (!mayHold(selection, block)) continue;
    if (met >= enough) return reached;
    const last = block;
    while (block > oldest && last - block + 1 < stride && mayHold(selection, block - 1)) block--;
    const start = Math.max(selection.start, block * BLOCK_ENTRIES);
    const end = Math.min(selection.end, (last + 1) * BLOCK_ENTRIES);
    const where = (bind: Bind) =>
      [
        `"realm" = ${bind(gateway.id)} AND "entry" >= ${start} AND "entry" < ${end}`,
        ...conditions.map(({ sql }) => sql(bind, start, end)),
      ].join(" AND ");
    const found = await visit({ start, where });
    [met, reached] = [met + found, start];
    if (found < FEW_MATCHES) stride = Math.min(2 * stride, MAX_BLOCKS_AT_ONCE);
    await setImmediate();
  }
  return undefined;
}
