import type { Gateway } from "../lib/engine/gateway";
import { readIncident } from "../lib/features/incidents/read-incident";
import { readMoney } from "../lib/features/reports/periods";
import { report } from "../lib/features/reports/report";
import { searchAll } from "../lib/features/reports/search-all";
import { searchIntents } from "../lib/features/reports/search-intents";
import { summarize } from "../lib/features/reports/summaries";
import { DAY_MS } from "../lib/kernel/calendar/day";
import { orThrow } from "../lib/kernel/refusal";
import { withDatabase, type Dialect } from "./databases";
import { percentile, round, type Row } from "./measure";
import { openWorkload } from "./workload";

const INTENTS = 1_000_000;
const PAYEES = 20_000;
const AT_ONCE = 50_000;
const REQUESTS = 20;
const YEAR_MS = 365 * DAY_MS;

/**
 * Writes the rows that a year of payments would have left, three entries apart, and gives a gateway that takes its
 * log to be that long. Nothing is signed, so this takes a minute where `scale` takes far longer.
 */
async function withSyntheticYear(gateway: Gateway): Promise<Gateway> {
  const { store, id: realm } = gateway;
  const [first, since] = [gateway.peek().size, gateway.now() - YEAR_MS];
  const time = `${since} + n * ${Math.floor(YEAR_MS / INTENTS)}`;
  const id = store.dialect === "sqlite" ? "lower(hex(randomblob(16)))" : "md5(n::text)";
  for (let start = 0; start < INTENTS; start += AT_ONCE) {
    const numbers = `WITH RECURSIVE numbers(n) AS (SELECT CAST(${start} AS BIGINT) UNION ALL SELECT n + 1 FROM numbers WHERE n < ${start + AT_ONCE - 1})`;
    await store.write(async ({ db }) => {
      await db.$executeRawUnsafe(`${numbers} INSERT INTO "Entry" ("realm", "index", "leaf")
        SELECT '${realm}', ${first} + 3 * n + k, '{"time":' || (${time}) || '}'
        FROM numbers CROSS JOIN (SELECT 0 AS k UNION ALL SELECT 1 UNION ALL SELECT 2) AS three`);
      await db.$executeRawUnsafe(`${numbers} INSERT INTO "Intent" ("id", "realm", "entry", "entries", "time", "agent",
        "grant", "operation", "params", "reference", "payee", "currency", "amountMinor", "risk", "status", "reasons",
        "settlement", "money", "heldBy", "deniedBy")
        SELECT ${id}, '${realm}', ${first} + 3 * n, '', ${time},
          CASE n % 7 WHEN 0 THEN 'root' WHEN 1 THEN 'branch' ELSE 'leaf' END, '${"0".repeat(64)}', 'payments.send',
          '{"from":"main","payee":"payee-1234","amount":"1234.00 EUR","reference":"INV-' || n || '"}', 'INV' || n,
          'payee-' || ((n * 7919 % ${PAYEES}) * (n * 104729 % 1009) / 1009), 'EUR', 1 + n * 15485863 % 4999999, n % 61,
          CASE WHEN n % 101 = 0 THEN 'denied' WHEN n % 997 = 0 THEN 'failed' ELSE 'executed' END,
          '[{"code":"within_authority","message":"The action is within its grant, its unattended limits and the policy"}]',
          CASE WHEN n % 1999 = 1 THEN 'returned' ELSE 'booked' END, 'real',
          CASE WHEN n % 23 = 0 THEN '["rule-' || (n % 5) || '"]' END, CASE WHEN n % 101 = 0 THEN '["limit_exceeded"]' END
        FROM numbers`);
    });
  }
  if (store.dialect === "postgresql") await store.write(({ db }) => db.$executeRaw`ANALYZE`);
  const state = { ...gateway.peek(), size: first + 3 * INTENTS };
  return { ...gateway, peek: () => state, read: (look) => gateway.read((_state, now) => look(state, now)) };
}

async function timed(name: string, work: (turn: number) => Promise<unknown>, turns = REQUESTS): Promise<Row> {
  const [times, cpuTimes]: [number[], number[]] = [[], []];
  for (let turn = 0; turn < turns; turn++) {
    const [started, used] = [performance.now(), process.cpuUsage()];
    orThrow(await work(turn));
    times.push(performance.now() - started);
    const { user, system } = process.cpuUsage(used);
    cpuTimes.push((user + system) / 1000);
  }
  return {
    name,
    p50Ms: round(percentile(times, 0.5)),
    p95Ms: round(percentile(times, 0.95)),
    ownCpuP95Ms: round(percentile(cpuTimes, 0.95)),
  };
}

/** Totals, lists and search over a million intents, beside one plain query that adds them all up. */
export function benchReports(dialect: Dialect): Promise<Row[]> {
  return withDatabase(dialect, async (folder, database) => {
    const workload = await openWorkload(folder, database, { payees: PAYEES, rules: 1 });
    const gateway = await withSyntheticYear(workload.gateway);
    const ada = workload.cast.caller("ada");
    const daysAgo = (days: number) => new Date(gateway.now() - days * DAY_MS).toISOString().slice(0, 10);
    const list = (filter: (turn: number) => object) => (turn: number) =>
      searchIntents(gateway, ada, filter(turn));
    const reads: Record<string, (turn: number) => Promise<unknown>> = {
      "home, 7 days": () => readMoney(gateway, ada, {}, 7),
      "home, 365 days": () => readMoney(gateway, ada, {}, 365),
      "a payee, 90 days": (turn) => readMoney(gateway, ada, { payee: `payee-${turn}` }, 90),
      "an incident of a week": () => readIncident(gateway, ada, { agent: "leaf", from: daysAgo(7) }),
      "list and totals": list(() => ({})),
      "returned by the bank": list(() => ({ status: "returned" })),
      "an agent's denials": list(() => ({ status: "denied", agent: "branch" })),
      "by rule": list(() => ({ by: "rule" })),
      "by payee, a week": list((turn) => ({ by: "payee", from: daysAgo(7 + turn), to: daysAgo(1 + turn) })),
      "largest first": list(() => ({ sort: "largest" })),
      "a rare amount": list((turn) => ({ min: `${49_950 + turn}` })),
      "a whole reference": list((turn) => ({ q: `INV-${123_456 + 40_001 * turn}` })),
      "four digits of a reference": list((turn) => ({ q: `${4711 + turn}` })),
      "a common word": list(() => ({ q: "supplier" })),
      "search box, a reference": (turn) => searchAll(gateway, ada, `${123_456 + 40_001 * turn}`),
      "search box, a payee": (turn) => searchAll(gateway, ada, `supplier ${1000 + turn}`),
      "report by agent": () => report(gateway, "agent", {}),
    };
    const sum = () =>
      gateway.store.db
        .$queryRaw`SELECT COUNT(*), SUM("amountMinor") FROM "Intent" GROUP BY "agent", "status"`;
    const rows = [
      await timed("baseline: one GROUP BY", sum, 1),
      await timed("making all summaries", () => summarize(gateway), 1),
    ];
    for (const [name, read] of Object.entries(reads)) rows.push(await timed(name, read));
    rows.push(await timed("report by payee", () => report(gateway, "payee", {}), 1));
    await workload.close();
    return rows;
  });
}
