import { cpus } from "node:os";
import { Argument, Option, program } from "commander";
import { benchAdminPages } from "./admin-pages";
import { benchBackTest } from "./back-test";
import { benchCommands } from "./commands";
import { benchConnectors } from "./connectors";
import { benchMcp } from "./mcp";
import { benchDesk } from "./desk";
import { benchHttp, benchReplicas, benchSustained } from "./http";
import { benchImports } from "./imports";
import { benchAttributes, benchInMemory, benchRuleCount } from "./in-memory";
import { benchKeys } from "./keys";
import { LARGE_JOBS } from "./large-jobs";
import { benchLiveness } from "./liveness";
import { benchLogAppend } from "./log-append";
import type { Row } from "./measure";
import { benchOverload } from "./overload";
import { benchAdmission, benchGeneratedPlans, benchInjection } from "./plans";
import { benchPolicy } from "./policy";
import { benchReports } from "./reports";
import { benchRiskRanking } from "./risk-ranking";
import { benchScale } from "./scale";
import { benchStalls } from "./stalls";
import { benchStatement } from "./statement";
import { benchTampering } from "./tampering";
import { benchUpkeep } from "./upkeep";
import { benchVerification } from "./verification";

const options = () => program.opts<{ intents?: number; jobs?: string[] }>();

type Section = () => Row[] | Promise<Row[]>;

const USUAL: Record<string, Section> = {
  memory: benchInMemory,
  rules: benchRuleCount,
  http: benchHttp,
  log: benchLogAppend,
  plans: benchAdmission,
};

/** These run only when they are named. */
const OTHERS: Record<string, Section> = {
  policy: benchPolicy,
  attributes: benchAttributes,
  risk: benchRiskRanking,
  backtest: benchBackTest,
  keys: benchKeys,
  desk: benchDesk,
  admin: benchAdminPages,
  connectors: benchConnectors,
  mcp: benchMcp,
  commands: benchCommands,
  liveness: benchLiveness,
  replicas: benchReplicas,
  scale: benchScale,
  reports: () => benchReports("sqlite"),
  "reports-postgresql": () => benchReports("postgresql"),
  overload: benchOverload,
  stalls: () => benchStalls(options().intents, options().jobs),
  sustained: benchSustained,
  imports: benchImports,
  statement: benchStatement,
  upkeep: benchUpkeep,
  verify: () => benchVerification(150_000),
  "verify-million": () => benchVerification(1_000_000),
  tampering: benchTampering,
  injection: benchInjection,
  "generated-plans": benchGeneratedPlans,
};

const SECTIONS = { ...USUAL, ...OTHERS };

program
  .name("npm run bench --")
  .addArgument(new Argument("[sections...]").choices(Object.keys(SECTIONS)).default(Object.keys(USUAL)))
  .option("--intents <count>", "the size of the realm in stalls, a multiple of 5,000", Number)
  .addOption(new Option("--jobs <names...>", "only these jobs of stalls").choices(Object.keys(LARGE_JOBS)))
  .option("--json", "print one JSON value and nothing else")
  .action(async (names: string[], { json }: { json?: boolean }) => {
    const machine = `${cpus().length} cores of ${cpus()[0]?.model.trim()}, Node ${process.versions.node}`;
    const results: Record<string, Row[]> = {};
    if (!json) console.log(machine);
    for (const name of names) {
      results[name] = await SECTIONS[name]!();
      if (json) continue;
      console.log(`\n${name}`);
      console.table(results[name]);
    }
    if (json) console.log(JSON.stringify({ machine, ...results }));
  });

await program.parseAsync();
