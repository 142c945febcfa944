import { boundOf } from "../../features/grants/bounds";
import { figuresOf } from "../../features/grants/exposure";
import { totalsByCurrency } from "../../features/grants/loss-bound";
import { displayMoney } from "../../kernel/money/display";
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
  const lines = await withRealm(options, (gateway) =>
    gateway.read((state, from) => {
      if (agent === undefined) return boundOf(state, { of: "realm" })({ from, seconds });
      return state.agents.has(agent)
        ? boundOf(state, { of: "agent", id: agent })({ from, seconds })
        : undefined;
    }),
  );
  if (!lines) throw new Error(`There is no agent with the id "${agent}"`);

  const { amounts, counts } = figuresOf(lines);
  if (options.json) {
    const notPriced =
      counts.length > 0
        ? Object.fromEntries(counts.map(({ operation, count }) => [operation, count]))
        : undefined;
    return console.log(JSON.stringify({ bound: totalsByCurrency(lines), notPriced }));
  }
  const figures = [
    ...amounts.map(displayMoney),
    ...counts.map(({ operation, count }) => `${count} × ${operation} (not priced)`),
  ];
  console.log(
    `The most that ${agent ?? "all agents"} can commit in any ${horizon} with no person's approval:`,
  );
  for (const figure of figures.length > 0 ? figures : ["nothing"]) console.log(`  ${figure}`);
}
