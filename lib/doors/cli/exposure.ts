import { adviceOn } from "../../features/grants/bound-advice";
import { boundOf, type ExposureScope } from "../../features/grants/bounds";
import { figuresOf } from "../../features/grants/exposure";
import { totalsByCurrency } from "../../features/grants/loss-bound";
import { passedCallsOf } from "../../features/grants/passed-calls";
import { displayMoney } from "../../kernel/money/display";
import { formatMoney } from "../../kernel/money/money";
import { withRealm, type RealmOptions } from "./with-realm";

const UNIT_SECONDS: Record<string, number> = { s: 1, m: 60, h: 3600, d: 86_400, w: 7 * 86_400 };

function horizonSeconds(text: string): number {
  const [, count, unit] = /^([1-9]\d{0,7})([smhdw])$/.exec(text) ?? [];
  if (!unit) throw new Error("Give --horizon as a whole number and s, m, h, d or w, as in 24h");
  return Number(count) * UNIT_SECONDS[unit]!;
}

export async function exposure(options: RealmOptions & { agent?: string; horizon: string; json?: boolean }) {
  const { agent, horizon } = options;
  const seconds = horizonSeconds(horizon);
  const scope: ExposureScope = agent === undefined ? { of: "realm" } : { of: "agent", id: agent };
  const found = await withRealm(options, (gateway) =>
    gateway.read((state, from) => {
      if (agent !== undefined && !state.agents.has(agent)) return undefined;
      const [bound, period] = [boundOf(state, scope), { from, seconds }];
      return {
        lines: bound(period),
        whole: bound.inAll?.(period),
        advice: adviceOn(state, scope, period),
        passed: passedCallsOf(state, scope),
      };
    }),
  );
  if (!found) throw new Error(`There is no agent with the id "${agent}"`);
  const { lines, whole, advice, passed } = found;
  const inAll = whole && formatMoney(whole);

  const { amounts, counts } = figuresOf(lines);
  if (options.json) {
    const notPriced =
      counts.length > 0
        ? Object.fromEntries(counts.map(({ operation, count }) => [operation, count]))
        : undefined;
    return console.log(
      JSON.stringify({
        bound: totalsByCurrency(lines),
        inAll,
        notPriced,
        passThrough: passed.length > 0 ? passed : undefined,
      }),
    );
  }
  const figures = [
    ...amounts.map(displayMoney),
    ...(inAll ? [`together at most ${displayMoney(inAll)}`] : []),
    ...counts.map(({ operation, count }) => `${count} × ${operation} (not priced)`),
    ...passed.map(
      ({ connector, tools, callsPerMinute }) =>
        `${callsPerMinute} calls a minute that pass through to ${connector} (not priced): ${tools.join(", ")}`,
    ),
  ];
  console.log(
    `The most that ${agent ?? "all agents"} can commit in any ${horizon} with no person's approval:`,
  );
  for (const figure of figures.length > 0 ? figures : ["nothing"]) console.log(`  ${figure}`);
  for (const { text } of advice) console.log(text);
}
