import { join } from "node:path";
import { generateJwk, type PrivateJwk } from "../../adapters/keys/software-key";
import { readJsonFile, writeJsonFile } from "../../adapters/store/json-file";
import type { PublicKey } from "../../kernel/crypto/public-key";
import type { RealmState } from "../../kernel/state";
import { publicKeyOf } from "../../sdk/keys";
import type { Config } from "./all-sections";
import { filedGrants } from "./grant-entries";
import { isSame, type KeyHolder } from "./section";

/** An agent that has only pass-through tools needs a file too, and whatever it proposes is denied. */
const NO_GRANT = "none";

interface HolderFile {
  key: PrivateJwk;
  grant?: string | undefined;
}

interface Options {
  /** Comes before each file's name, where realms share the folder. */
  prefix?: string;
  /** Gives a key that has no file yet. By default it is new, and the file is then its only copy. */
  newKey?(holder: KeyHolder, id: string): PrivateJwk;
}

/** Keys for the agents and executors to which a realm file gives none, and the files that they run from. */
export function madeKeysIn(folder: string, { prefix = "", newKey = () => generateJwk() }: Options = {}) {
  const made = new Map<string, PrivateJwk>();
  const pathOf = (holder: KeyHolder, id: string) => join(`${holder}s`, `${prefix}${id}.json`);
  const fileOf = (holder: KeyHolder, id: string) =>
    readJsonFile<HolderFile>(join(folder, pathOf(holder, id)));

  function privateKeyOf(holder: KeyHolder, id: string): PrivateJwk {
    const path = pathOf(holder, id);
    if (!made.has(path)) made.set(path, fileOf(holder, id)?.key ?? newKey(holder, id));
    return made.get(path)!;
  }

  return {
    keyOf: (holder: KeyHolder, id: string): PublicKey => publicKeyOf(privateKeyOf(holder, id)),

    /** Writes the file of each holder whose key in `state` is one of these. Gives the paths within the folder. */
    writeFiles({ agents = {}, connectors = {} }: Config, state: RealmState, url: string): string[] {
      const written: string[] = [];
      function write(holder: KeyHolder, id: string, enrolled: PublicKey | undefined, fields: object) {
        const key = privateKeyOf(holder, id);
        if (!isSame(publicKeyOf(key), enrolled)) return;
        writeJsonFile(join(folder, pathOf(holder, id)), { url, aud: state.identity!.origin, ...fields, key });
        written.push(pathOf(holder, id));
      }
      const grants = filedGrants(state).sort((first, second) => second.terms.expires - first.terms.expires);
      for (const [agent, { model, tools }] of Object.entries(agents)) {
        const own = grants.filter((one) => one.agent === agent).map(({ id }) => id);
        const before = fileOf("agent", agent)?.grant;
        const grant = own.find((id) => id === before) ?? own[0] ?? (tools && NO_GRANT);
        write("agent", agent, state.agents.get(agent)?.key, { agent, grant, model });
      }
      for (const id of Object.keys(connectors)) {
        const connector = state.connectors.get(id);
        if (connector?.type === "executor") write("executor", id, connector.key, { id });
      }
      return written;
    },
  };
}
