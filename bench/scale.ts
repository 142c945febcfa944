import { gzipSync } from "node:zlib";
import { withDatabase } from "./databases";
import { buildLargeRealm } from "./large-realm";
import { percentile, round, type Row } from "./measure";
import { startServer } from "./served";

const INTENTS = 1_000_000;
const REQUESTS = 100;

type Built = Awaited<ReturnType<typeof buildLargeRealm>>;

/**
 * What each kind of reader asks for. The numbers change with every request, and find as many rows in one realm as
 * in the other: COMMON a full page, and RARE one row.
 */
const READS = {
  admin: [
    "/",
    "/changes",
    "/grants",
    "/grants/GRANT",
    "/grants/new",
    "/agents",
    "/agents/leaf",
    "/policy",
    "/policy/try",
    "/oversight",
    "/people",
    "/accounts",
    "/payees",
    "/payees?q=Supplier+COMMON",
    "/payees?q=Supplier+RARE",
    "/payees/payee-RARE",
    "/operations",
    "/plans",
    "/reconciliation",
  ],
  approver: ["/queue", "/intents/HELD"],
  auditor: [
    "/intents",
    "/intents?status=denied",
    "/intents?agent=leaf&status=failed",
    "/intents?payee=payee-COMMON",
    "/intents?q=INV-COMMON",
    "/intents?q=INV-RARE7",
    "/intents?min=49COMMON",
    "/intents?by=agent",
    "/intents?by=payee",
    "/intents?sort=largest",
    "/search?q=RARE7",
    "/incidents?agent=leaf&from=2020-01-01",
    "/intents/EXECUTED",
    "/log",
    "/log/RARE",
    "/log?intent=EXECUTED",
  ],
  agent: [
    "/api/v1/authority",
    "/api/v1/intents",
    "/api/v1/intents?status=held",
    "/api/v1/intents?status=unknown",
    "/api/v1/intents/EXECUTED",
    "/api/v1/intents/EXECUTED/receipt",
    "/api/v1/payees?q=Supplier+COMMON",
    "/api/v1/payees?q=Supplier+RARE",
  ],
};

/** The gzipped size of the scripts that a page loads before anything is asked of it. */
async function firstLoadKb(origin: string, html: string): Promise<number> {
  const scripts = new Set(
    [...html.matchAll(/<script(?![^>]*noModule)[^>]* src="([^"]+)"/gi)].map(([, path]) => path),
  );
  let bytes = 0;
  for (const path of scripts) bytes += gzipSync(await (await fetch(origin + path)).arrayBuffer()).length;
  return round(bytes / 1000);
}

type Served = Built & { server: Awaited<ReturnType<typeof startServer>> };

const originOf = ({ server }: Served) => `http://localhost:${server.port}`;

async function timeRead(realm: Served, reader: string, path: string, turn: number) {
  const headers: Record<string, string> =
    reader === "agent" ? { authorization: realm.bearer() } : { cookie: realm.cookies[reader as "admin"] };
  const values = {
    GRANT: realm.grant,
    HELD: realm.held,
    EXECUTED: realm.executed,
    COMMON: 1 + (turn % 9),
    RARE: Math.floor(realm.payees * (0.1 + ((turn * 37) % 800) / 1000)),
  };
  const address = path.replace(/GRANT|HELD|EXECUTED|COMMON|RARE/, (name) => `${values[name as "HELD"]}`);
  const started = performance.now();
  const response = await fetch(originOf(realm) + address, { headers, redirect: "manual" });
  const text = await response.text();
  if (!response.ok) throw new Error(`${address} answered ${response.status}`);
  return { ms: performance.now() - started, text };
}

const row = (name: string, small: number, large: number) => ({
  name,
  small: round(small),
  large: round(large),
  times: round(large / small),
});

/** The machine's speed drifts, so the realms take turns request by request. */
async function compare(small: Served, large: Served): Promise<Row[]> {
  const reads: Row[] = [];
  for (const [reader, paths] of Object.entries(READS)) {
    for (const path of paths) {
      const [before, after]: [number[], number[]] = [[], []];
      // The first request loads the page's code, and is reported apart.
      await timeRead(small, reader, path, 0);
      const first = await timeRead(large, reader, path, 0);
      for (let turn = 1; turn <= REQUESTS; turn++) {
        before.push((await timeRead(small, reader, path, turn)).ms);
        after.push((await timeRead(large, reader, path, turn)).ms);
      }
      reads.push({
        ...row(`${path}, p95 ms`, percentile(before, 0.95), percentile(after, 0.95)),
        firstMs: round(first.ms),
        scriptKb: await firstLoadKb(originOf(large), first.text),
      });
    }
  }
  return [
    row("start-up, ms", small.server.startMs, large.server.startMs),
    row("resident memory, MB", small.server.residentMb(), large.server.residentMb()),
    ...reads,
  ];
}

/** Building the large realm takes too long to lose to an address that is wrong. */
async function tryEveryRead(built: Built, folder: string): Promise<void> {
  const server = await startServer(folder, "");
  try {
    for (const [reader, paths] of Object.entries(READS))
      for (const path of paths) await timeRead({ ...built, server }, reader, path, 0);
  } finally {
    await server.stop();
  }
}

/** Every kind of read on a realm of a million intents, beside the same on one a hundredth of its size. */
export function benchScale(): Promise<Row[]> {
  return withDatabase("sqlite", (smallFolder) =>
    withDatabase("sqlite", async (largeFolder) => {
      const small = await buildLargeRealm(smallFolder, "", INTENTS / 100);
      await tryEveryRead(small, smallFolder);
      const large = await buildLargeRealm(largeFolder, "", INTENTS);
      const servers = [await startServer(smallFolder, ""), await startServer(largeFolder, "")] as const;
      try {
        return await compare({ ...small, server: servers[0] }, { ...large, server: servers[1] });
      } finally {
        await Promise.all(servers.map(({ stop }) => stop()));
      }
    }),
  );
}
