import { rmSync } from "node:fs";
import { join } from "node:path";
import { fileKeyring } from "../../adapters/keys/keyring";
import { readJsonFile, writeJsonFile } from "../../adapters/store/json-file";
import { MAIN_REALM, writeTrust } from "../../engine/data-folder";
import type { Dependencies } from "../../engine/gateway";
import { localWitnessing } from "../../features/evidence/local-witness";
import { createRealm, openGateway } from "../../features/realm/open-gateway";
import { SERVICES } from "../../features/realm/services";
import { orThrow } from "../../kernel/refusal";
import { castOf, type Cast } from "../cast";
import { confirmTimeAsCaller } from "../confirm-time";
import { FOUNDERS, STAFF } from "../sample-bank";
import { addPerson, found } from "../set-up";
import { demoDesk } from "../visitors";
import { keysIn } from "./keys";
import { matchAgents } from "./match-agents";
import { matchCatalogue } from "./match-catalogue";
import { matchRegister } from "./match-register";
import type { ConfigFile } from "./read-config";

/** Its presence marks a folder as made by `procura dev`. It lists what the file held last time. */
const DEV_FILE = "dev.json";

interface Listed {
  agents: string[];
  payees: string[];
}

/** Each step looks before it acts, so a start that was interrupted is finished by the next. */
async function staff(cast: Cast): Promise<void> {
  const { gateway } = cast;
  if (!gateway.peek().identity) await found(cast, "Development realm", [FOUNDERS[0].name, FOUNDERS[1].name]);
  if (!gateway.peek().groups.has("treasury")) {
    orThrow(await cast.change({ kind: "witnessing.set", ...localWitnessing(gateway) }));
    orThrow(await cast.change({ kind: "group.set", id: "treasury", name: "Treasury", signingLimits: "any" }));
  }
  // An evaluation realm pays whatever its developer points it at, with no check service of its own.
  if (!gateway.peek().versions.has("checks"))
    orThrow(await cast.change({ kind: "checks.set", screenedElsewhere: true }));
  for (const { id, name, roles, groups } of STAFF)
    if (!gateway.peek().people.has(id)) await addPerson(cast, id, { name }, roles, groups);
}

/** Opens the folder's evaluation realm, and has its scripted admins sign whatever makes it match the file. */
export async function openDev(dependencies: Dependencies, folder: string, config: ConfigFile) {
  const mark = join(folder, DEV_FILE);
  const saved = readJsonFile<Listed>(mark);
  if (!saved && (await dependencies.store.db.realm.count()) > 0)
    throw new Error(`${folder} or its database already holds a realm that "procura dev" did not make`);
  const former = saved ?? { agents: [], payees: [] };
  const listed = { agents: Object.keys(config.agents), payees: Object.keys(config.payees) };
  // Until the realm matches, it may hold things from either version of the file.
  const either = (kind: keyof Listed) => [...new Set([...former[kind], ...listed[kind]])];
  writeJsonFile(mark, { agents: either("agents"), payees: either("payees") });
  await createRealm(dependencies, MAIN_REALM);

  const gateway = await openGateway(dependencies, MAIN_REALM, [confirmTimeAsCaller, ...SERVICES]);
  try {
    const cast = castOf(
      gateway,
      [FOUNDERS[0].id, FOUNDERS[1].id],
      fileKeyring(join(folder, "demo-people")).ensure,
    );
    const keyOf = keysIn(folder);
    await staff(cast);
    await writeTrust(gateway, folder);
    await matchCatalogue(cast, config, keyOf);
    await matchRegister(cast, config, former.payees);
    const agents = await matchAgents(cast, config, keyOf, former.agents);
    for (const id of former.agents.filter((one) => !listed.agents.includes(one)))
      rmSync(join(folder, "agents", `${id}.json`), { force: true });
    writeJsonFile(mark, listed);

    /** Writes the files of agents and executors, which name the server's address. */
    function announce(url: string) {
      const aud = gateway.peek().identity!.origin;
      for (const agent of agents)
        writeJsonFile(join(folder, "agents", `${agent.agent}.json`), { url, ...agent });
      for (const [id, connector] of Object.entries(config.connectors)) {
        if (connector.type === "executor" && !connector.key)
          writeJsonFile(join(folder, "executors", `${id}.json`), {
            url,
            aud,
            id,
            key: keyOf(`executor-${id}`),
          });
      }
    }
    return { gateway, desk: demoDesk(cast), announce };
  } catch (error) {
    await gateway.close();
    throw error;
  }
}
