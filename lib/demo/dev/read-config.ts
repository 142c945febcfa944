import { readFileSync } from "node:fs";
import { secretsOf } from "../../adapters/connectors/outside";
import { openYaml, type YamlFile } from "../../features/policy/files";
import { isRefusal, orThrow } from "../../kernel/refusal";
import { configSchema, type Config } from "./config";

export interface ConfigFile extends Config {
  /** An error that names the line of a place in the file. */
  faultAt(...fault: Parameters<YamlFile["faultAt"]>): Error;
}

/** Reads the file, and checks all that can be checked without a realm. */
export function readConfig(path: string): ConfigFile {
  const file = orThrow(openYaml(path, readFileSync(path)));
  const config = orThrow(file.parse(configSchema, {}));
  const faultAt: ConfigFile["faultAt"] = (...fault) => new Error(file.faultAt(...fault).message);

  if (Object.keys(config.agents).length === 0) throw faultAt(["agents"], "List at least one agent");
  for (const id of Object.keys(config.grants))
    if (!Object.hasOwn(config.agents, id))
      throw faultAt(["grants", id], "There is no such agent under `agents`");
  for (const id of Object.keys(config.agents)) {
    if (Object.keys(config.grants[id] ?? {}).length === 0)
      throw faultAt(["agents", id], "Give this agent at least one operation under `grants`");
  }
  for (const [id, connector] of Object.entries(config.connectors)) {
    const secrets = secretsOf(connector);
    if (isRefusal(secrets)) throw faultAt(["connectors", id, "headers"], secrets.message);
  }
  return { ...config, faultAt };
}
