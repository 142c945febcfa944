import { join } from "node:path";
import { fileKeyring } from "../adapters/keys/keyring";
import { readHead } from "../adapters/store/entries";
import { readJsonFile, writeJsonFile } from "../adapters/store/json-file";
import { MAIN_REALM, writeTrust } from "../engine/data-folder";
import { startDispatcher } from "../engine/dispatcher";
import type { Dependencies, Gateway } from "../engine/gateway";
import { createRealm, openGateway } from "../features/realm/open-gateway";
import { SERVICES } from "../features/realm/services";
import { orThrow } from "../kernel/refusal";
import { castOf } from "./cast";
import { confirmTimeAsCaller } from "./confirm-time";
import { HISTORY_DAYS } from "./history";
import { keepInvoicing } from "./live-invoices";
import { followMailbox, openMailbox } from "./mail";
import { startReviewers } from "./panel";
import { FOUNDERS } from "./sample-bank";
import { writeSampleFiles } from "./sample-files";
import { addLoadAgent, inProcess, seed, type SampleAgent } from "./seed";
import { tourOf } from "./tour";
import { demoDesk } from "./visitors";
import { beginWitnessing } from "./witnessing";

/** Its presence marks a folder as the demo's. It holds the agents once seeding has finished. */
const DEMO_FILE = "demo.json";

function demoCast(gateway: Gateway, folder: string) {
  const keys = fileKeyring(join(folder, "demo-people"));
  return castOf(gateway, [FOUNDERS[0].id, FOUNDERS[1].id], keys.ensure);
}

/** Seeds on a clock that starts a month ago and is moved on by the script. */
async function seedInThePast(dependencies: Dependencies, folder: string): Promise<SampleAgent[]> {
  const today = Date.now();
  let time = today - (HISTORY_DAYS + 1) * 86_400_000;
  const mailbox = await openMailbox(folder, dependencies.log);
  const gateway = await openGateway(
    { ...dependencies, clock: { wall: () => time, elapsed: () => time } },
    MAIN_REALM,
    [() => mailbox, startDispatcher],
  );
  try {
    const cast = demoCast(gateway, folder);
    const agents = await seed(cast, today, (later) => (time = Math.max(time, later)), mailbox.server);
    orThrow(await cast.change({ kind: "hold.place", subject: { of: "payee", id: "pretend-properties" } }));
    await beginWitnessing(cast);
    await writeTrust(gateway, folder);
    await writeSampleFiles(gateway, folder);
    return agents;
  } finally {
    await gateway.close();
  }
}

async function seededAgents(dependencies: Dependencies, folder: string): Promise<SampleAgent[]> {
  const file = join(folder, DEMO_FILE);
  const saved = readJsonFile<{ agents?: SampleAgent[] }>(file);
  if (saved?.agents) return saved.agents;
  const { db } = dependencies.store;
  if (!saved && (await db.realm.count()) > 0)
    throw new Error("This database already holds a realm that is not this folder's demo");
  await createRealm(dependencies, MAIN_REALM);
  if ((await readHead(db, MAIN_REALM)).size > 0) {
    throw new Error(
      `Seeding the demo was interrupted. Delete ${folder}, and its PostgreSQL database if it has one, and start again`,
    );
  }
  writeJsonFile(file, {});
  const agents = await seedInThePast(dependencies, folder);
  writeJsonFile(file, { agents });
  return agents;
}

/** Seeds the sample bank unless the folder already holds it, and opens it. */
export async function openDemo(dependencies: Dependencies, folder: string, withLoad: boolean) {
  const agents = await seededAgents(dependencies, folder);
  const mailbox = await openMailbox(folder, dependencies.log);
  const gateway = await openGateway(dependencies, MAIN_REALM, [
    () => mailbox,
    confirmTimeAsCaller,
    ...SERVICES,
  ]);
  const cast = demoCast(gateway, folder);
  await followMailbox(cast, mailbox);
  if (withLoad && !agents.some(({ agent }) => agent === "load")) {
    agents.push(await addLoadAgent(cast));
    writeJsonFile(join(folder, DEMO_FILE), { agents });
  }

  const payables = inProcess(
    gateway,
    agents.find(({ agent }) => agent === "payables")!,
  );

  return {
    gateway,
    desk: { ...demoDesk(cast), tour: tourOf(gateway, payables) },
    /** Writes the agent files, which name the server's address. */
    announce(url: string) {
      for (const agent of agents)
        writeJsonFile(join(folder, "agents", `${agent.agent}.json`), { url, ...agent });
    },
    startReviewers: (url: string) => startReviewers(cast, url),
    startScripts: () => keepInvoicing(gateway, payables),
  };
}
