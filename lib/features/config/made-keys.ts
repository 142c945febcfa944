import { join } from "node:path";
import { generateJwk, type PrivateJwk } from "../../adapters/keys/software-key";
import { readJsonFile, writeJsonFile } from "../../adapters/store/json-file";
import type { PublicKey } from "../../kernel/crypto/public-key";
import type { RealmState } from "../../kernel/state";
import { publicKeyOf } from "../../sdk/keys";
import type { Config } from "./all-sections";
import { filedGrants } from "./grant-entries";
import { isSame } from "./section";

/** Keys for the agents and executors to which a file gives none. Each is made once, so its file stays good. */
export function madeKeysIn(folder: string, subfolder: string) {
  const pathOf = (name: string) => join(folder, subfolder, `${name}.jwk`);
  const keptAs = (name: string, enrolled: PublicKey | undefined) => {
    const key = readJsonFile<PrivateJwk>(pathOf(name));
    return key && isSame(publicKeyOf(key), enrolled) ? key : undefined;
  };

  return {
    keyOf(name: string): PublicKey {
      if (!readJsonFile(pathOf(name))) writeJsonFile(pathOf(name), generateJwk());
      return publicKeyOf(readJsonFile<PrivateJwk>(pathOf(name))!);
    },

    /** Writes the file of each agent and executor that has such a key in `state`. Gives the paths within the folder. */
    writeFiles({ agents = {}, connectors = {} }: Config, state: RealmState, url: string): string[] {
      const aud = state.identity!.origin;
      const files = new Map<string, object>();
      const grants = filedGrants(state).sort((first, second) => second.terms.expires - first.terms.expires);
      for (const [agent, { model }] of Object.entries(agents)) {
        const key = keptAs(`agent-${agent}`, state.agents.get(agent)?.key);
        const grant = grants.find((one) => one.agent === agent)?.id;
        if (key && grant) files.set(join("agents", `${agent}.json`), { url, aud, agent, grant, key, model });
      }
      for (const id of Object.keys(connectors)) {
        const connector = state.connectors.get(id);
        const key = connector?.type === "executor" && keptAs(`executor-${id}`, connector.key);
        if (key) files.set(join("executors", `${id}.json`), { url, aud, id, key });
      }
      for (const [path, content] of files) writeJsonFile(join(folder, path), content);
      return [...files.keys()];
    },
  };
}
