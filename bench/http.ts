import { databaseBytes, DIALECTS, withDatabase } from "./databases";
import { signatureFloorMicros } from "./floor";
import { sendLoad } from "./load";
import { round, type Row } from "./measure";
import { startBaseline, startServer } from "./served";
import { openWorkload } from "./workload";

export const CONNECTIONS = 64;

/** Executed actions through the shipped server: every commit is synced, and the sandbox bank's is too. */
export async function benchHttp(): Promise<Row[]> {
  const rows: Row[] = [];
  for (const database of DIALECTS) {
    await withDatabase(database, async (folder, url) => {
      const { envelopes, close } = await openWorkload(folder, url);
      await close();
      const server = await startServer(folder, url);
      const load = { ports: [server.port], connections: CONNECTIONS };
      try {
        await sendLoad(envelopes(5000), load);
        const bytesBefore = await databaseBytes(folder, url);
        const many = envelopes(20_000);
        // The machine's speed drifts, so the floor is taken just before and just after.
        const before = await signatureFloorMicros();
        const full = await sendLoad(many, load);
        const floorPerSecond = 2e6 / (before + (await signatureFloorMicros()));
        const bytesEach = ((await databaseBytes(folder, url)) - bytesBefore) / many.length;
        const half = await sendLoad(envelopes(8000), { ...load, perSecond: full.actionsPerSecond / 2 });
        const idle = await sendLoad(envelopes(200), { ...load, connections: 1 });
        rows.push(
          {
            database,
            load: "full",
            ...full,
            shareOfFloorRate: round(full.actionsPerSecond / floorPerSecond),
            gbPerMillion: round(bytesEach / 1000),
          },
          { database, load: "half", ...half },
          { database, load: "one at a time", ...idle },
        );
      } finally {
        await server.stop();
      }
      const baseline = await startBaseline(folder, url);
      try {
        await sendLoad(envelopes(500), { ...load, ports: [baseline.port] });
        const stock = await sendLoad(envelopes(2000), { ...load, ports: [baseline.port] });
        rows.push({ database, load: "full, on the Next baseline", ...stock });
      } finally {
        await baseline.stop();
      }
    });
  }
  return rows;
}

/** Ten minutes at full load, with the server's resident memory after each. */
export function benchSustained(): Promise<Row[]> {
  return withDatabase("sqlite", async (folder, url) => {
    const { envelopes, close } = await openWorkload(folder, url);
    await close();
    const server = await startServer(folder, url);
    const rows: Row[] = [];
    try {
      for (let minute = 1, actions = 0; minute <= 10; minute++) {
        for (const end = performance.now() + 60_000; performance.now() < end; actions += 5000)
          await sendLoad(envelopes(5000), { ports: [server.port], connections: CONNECTIONS });
        rows.push({ minute, actions, residentMb: server.residentMb() });
      }
    } finally {
      await server.stop();
    }
    return rows;
  });
}

/** The same load spread over several processes on one PostgreSQL. */
export async function benchReplicas(): Promise<Row[]> {
  const rows: Row[] = [];
  for (const replicas of DIALECTS.length > 1 ? [1, 2, 3] : []) {
    await withDatabase("postgresql", async (folder, url) => {
      const { envelopes, close } = await openWorkload(folder, url);
      await close();
      const servers = await Promise.all(Array.from({ length: replicas }, () => startServer(folder, url)));
      const load = { ports: servers.map(({ port }) => port), connections: CONNECTIONS };
      try {
        await sendLoad(envelopes(4000), load);
        rows.push({ replicas, ...(await sendLoad(envelopes(10_000), load)) });
      } finally {
        await Promise.all(servers.map(({ stop }) => stop()));
      }
    });
  }
  return rows;
}
