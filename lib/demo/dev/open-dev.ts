import { hash } from "node:crypto";
import { rmSync } from "node:fs";
import { join } from "node:path";
import { deposit } from "../../adapters/connectors/sandbox-ledger";
import { fileKeyring } from "../../adapters/keys/keyring";
import { generateJwk, type PrivateJwk } from "../../adapters/keys/software-key";
import { readJsonFile, writeJsonFile } from "../../adapters/store/json-file";
import { MAIN_REALM, writeTrust } from "../../engine/data-folder";
import type { Dependencies } from "../../engine/gateway";
import type { Config } from "../../features/config/all-sections";
import { differenceFrom } from "../../features/config/difference";
import { madeKeysIn } from "../../features/config/made-keys";
import type { ConfigFile } from "../../features/config/read-config";
import { localWitnessing } from "../../features/evidence/local-witness";
import { createRealm, openGateway } from "../../features/realm/open-gateway";
import { SERVICES } from "../../features/realm/services";
import { money } from "../../kernel/money/money";
import { isRefusal, orThrow } from "../../kernel/refusal";
import { castOf, type Cast } from "../cast";
import { confirmTimeAsCaller } from "../confirm-time";
import { FOUNDERS, STAFF } from "../sample-bank";
import { addPerson, found, sampleAccount } from "../set-up";
import { demoDesk } from "../visitors";
import { forDevelopment } from "./for-development";

/** Its presence marks a folder as made by `procura dev`. It lists what the file held last time. */
const DEV_FILE = "dev.json";

interface Listed {
  agents: string[];
  payees: string[];
}

/** One that gives no number gets a lasting one at a bank that does not exist. */
const accountOf = (id: string) => sampleAccount(hash("sha256", id, "buffer").readUInt32BE());

/** Made once, so that an agent that leaves the file and returns still has the key that the realm knows. */
function keptKey(path: string): PrivateJwk {
  if (!readJsonFile(path)) writeJsonFile(path, generateJwk());
  return readJsonFile<PrivateJwk>(path)!;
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

/** Opens the file's new accounts at the sandbox bank. */
async function fund({ gateway }: Cast, { accounts = {} }: Config, known: string[]): Promise<void> {
  for (const [id, { balance }] of Object.entries(accounts)) {
    const amount = money(balance ?? `1000000 ${gateway.peek().accounts.get(id)!.currency}`);
    if (!known.includes(id)) await deposit(gateway.store, gateway.id, id, amount, gateway.now());
  }
}

/** Opens the folder's evaluation realm, and has its scripted admins sign the file's difference from it. */
export async function openDev(dependencies: Dependencies, folder: string, file: ConfigFile) {
  const mark = join(folder, DEV_FILE);
  const saved = readJsonFile<Listed>(mark);
  if (!saved && (await dependencies.store.db.realm.count()) > 0)
    throw new Error(`${folder} or its database already holds a realm that "procura dev" did not make`);
  const former = saved ?? { agents: [], payees: [] };
  const config = forDevelopment(file, former.payees.length > 0);
  writeJsonFile(mark, former);
  await createRealm(dependencies, MAIN_REALM);

  const gateway = await openGateway(dependencies, MAIN_REALM, [confirmTimeAsCaller, ...SERVICES]);
  try {
    const cast = castOf(
      gateway,
      [FOUNDERS[0].id, FOUNDERS[1].id],
      fileKeyring(join(folder, "demo-people")).ensure,
    );
    const keys = madeKeysIn(folder, {
      newKey: (holder, id) => keptKey(join(folder, "dev-keys", `${holder}-${id}.jwk`)),
    });
    await staff(cast);
    await writeTrust(gateway, folder);
    const known = [...gateway.peek().accounts.keys()];
    const difference = await differenceFrom(gateway, config, { keyOf: keys.keyOf, accountOf });
    if (isRefusal(difference)) throw file.errorFor(difference);
    if (difference.change.parts.length > 0)
      orThrow(await cast.change(difference.change, difference.attachments));
    await fund(cast, config, known);
    for (const note of difference.notes) gateway.log.warn(note);

    const listed = { agents: Object.keys(config.agents ?? {}), payees: Object.keys(config.payees ?? {}) };
    for (const id of former.agents.filter((one) => !listed.agents.includes(one)))
      rmSync(join(folder, "agents", `${id}.json`), { force: true });
    writeJsonFile(mark, listed);
    /** Writes the files of agents and executors, which name the server's address, and gives their paths. */
    const announce = (url: string) => keys.writeFiles(config, gateway.peek(), url);
    return { gateway, desk: demoDesk(cast), announce };
  } catch (error) {
    await gateway.close();
    throw error;
  }
}
