import { readFileSync } from "node:fs";
import { orThrow, type Refusal } from "../../kernel/refusal";
import { openYaml } from "../policy/files";
import { configSchema, type Config } from "./all-sections";

export interface ConfigFile {
  config: Config;
  /** An error that names the file and, for a mistake in it, the line. */
  errorFor(refusal: Refusal): Error;
}

/** Reads the file, and checks all that can be checked without a realm. */
export function readConfig(path: string): ConfigFile {
  const file = orThrow(openYaml(path, readFileSync(path)));
  return {
    config: orThrow(file.parse(configSchema, {})),
    errorFor({ code, field = "", message }) {
      if (code !== "invalid_config") return new Error(message);
      const place = field.split("/").slice(1);
      return new Error(file.faultAt(place, message).message);
    },
  };
}
