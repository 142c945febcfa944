import { z } from "zod";
import { checkRole, readAs, type PersonCaller } from "../../engine/caller";
import type { Gateway } from "../../engine/gateway";
import { textSchema } from "../../kernel/catalogue/names";
import { foldText } from "../../kernel/catalogue/sealed-action";
import { isRefusal, parseWith, type Refusal } from "../../kernel/refusal";
import { HIGH_RISK } from "./alarms";
import { beneficiaryNames } from "./beneficiary-names";
import { alarmsIn, queueEntries, riskOf, type QueueEntry, type QueueRow } from "./queue-entries";
import { rankOf, SORTS } from "./queue-order";
import { rowsOf } from "./queue-rows";
import type { Waiting } from "./waiting";

const PAGE_ROWS = 50;

const filterSchema = z.object({
  show: z.enum(["mine", "all"]).default("mine"),
  /** Part of a payee's name. */
  q: textSchema(140).optional(),
  agent: textSchema(100).optional(),
  hold: textSchema(200).optional(),
  risk: z.enum(["alarms", "high", "low"]).optional(),
  sort: z.enum(SORTS).default("deadline"),
  /** The rank and entry of the first row. */
  cursor: z
    .string()
    .regex(/^\d{1,16}-\d{1,16}$/, "Not a page of the queue")
    .optional(),
});

export interface Queue {
  rows: QueueRow[];
  next: string | undefined;
  /** How many match the filter, over all pages. */
  matching: number;
  counts: { mine: number; all: number };
  /** What there is to filter by. */
  agents: { id: string; name: string }[];
  holds: string[];
}

interface Named {
  payees: Set<string>;
  /** Refunds and repairs, whose payee is not in the register. */
  intents: Set<string>;
}

async function named(gateway: Gateway, text: string): Promise<Named> {
  const key = foldText(text);
  const where = { realm: gateway.id, kind: "payee", current: true, search: { contains: key } };
  const payees = await gateway.store.db.profile.findMany({ where, select: { id: true } });
  const held = [...gateway.peek().intents.values()].filter(({ status }) => status === "held");
  const beneficiaries = [...(await beneficiaryNames(gateway, held))];
  return {
    payees: new Set(payees.map(({ id }) => id)),
    intents: new Set(beneficiaries.flatMap(([id, name]) => (foldText(name).includes(key) ? id : []))),
  };
}

const paysOneOf = ({ lines }: Waiting, { payees, intents }: Named) =>
  lines.some(({ intent, checked }) => payees.has(checked.payee?.id ?? "") || intents.has(intent.proposal.id));

function matches(
  { mine, agent, holds, waiting }: QueueEntry,
  filter: z.infer<typeof filterSchema>,
  payees: Named | undefined,
): boolean {
  if ((filter.show === "mine" && !mine) || (filter.agent && filter.agent !== agent)) return false;
  if (!waiting) return !payees && !filter.hold && !filter.risk;
  if (payees && !paysOneOf(waiting, payees)) return false;
  if (filter.hold && !holds.includes(filter.hold)) return false;
  if (filter.risk === "high") return riskOf(waiting) >= HIGH_RISK;
  if (filter.risk === "low") return riskOf(waiting) < HIGH_RISK && alarmsIn(waiting).length === 0;
  return !filter.risk || alarmsIn(waiting).length > 0;
}

type Place = { rank: number; index: number };
const inOrder = (left: Place, right: Place) => left.rank - right.rank || left.index - right.index;

/** What waits for a vote. It reads open work only, never history. */
export async function listQueue(
  gateway: Gateway,
  caller: PersonCaller,
  input: unknown,
): Promise<Queue | Refusal> {
  const filter = (await checkRole(gateway, caller, ["approver"])) ?? parseWith(filterSchema, input);
  if (isRefusal(filter)) return filter;
  const payees = filter.q === undefined ? undefined : await named(gateway, filter.q);
  const [rank = 0, index = 0] = filter.cursor?.split("-").map(Number) ?? [];

  const queue = await readAs(gateway, caller, ["approver"], (state, person, time) => {
    const entries = queueEntries(state, person, time);
    const [agents, holds] = [new Set<string>(), new Set<string>()];
    const ranked: { rank: number; index: number; entry: QueueEntry }[] = [];
    let [matching, mine] = [0, 0];
    for (const entry of entries) {
      agents.add(entry.agent);
      for (const code of entry.holds) holds.add(code);
      if (entry.mine) mine++;
      if (!matches(entry, filter, payees)) continue;
      matching++;
      const place = { rank: rankOf(state, entry, filter.sort), index: entry.index, entry };
      if (inOrder(place, { rank, index }) >= 0) ranked.push(place);
    }
    const next = ranked.sort(inOrder)[PAGE_ROWS];
    return {
      page: ranked.slice(0, PAGE_ROWS).map(({ entry }) => entry),
      next: next && `${next.rank}-${next.index}`,
      matching,
      counts: { mine, all: entries.length },
      agents: [...agents].sort().map((id) => ({ id, name: state.agents.get(id)!.name })),
      holds: [...holds].sort(),
    };
  });
  if (isRefusal(queue)) return queue;
  const { page, ...rest } = queue;
  return { ...rest, rows: await rowsOf(gateway, page) };
}

/** How many things wait for an approval that the caller could give. */
export function countQueue(gateway: Gateway, caller: PersonCaller): Promise<number | Refusal> {
  return readAs(gateway, caller, "anyone", (state, person, time) =>
    person.roles.includes("approver")
      ? queueEntries(state, person, time).filter(({ mine }) => mine).length
      : 0,
  );
}
