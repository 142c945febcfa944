import { readFileSync } from "node:fs";
import { isRefusal, orThrow, type Refusal } from "../../kernel/refusal";
import { openYaml, parsePlainly } from "../policy/files";
import { configSchema, type Config } from "./all-sections";
import { faultIn } from "./fault";
import { withVariables } from "./variables";

export interface ConfigFile {
  config: Config;
  /** What the file says with its variables filled in, which is what a server is sent. */
  value: unknown;
  /** An error that names the file and, for a mistake in it, the line. */
  errorFor(refusal: { code: string; message: string; field?: string | undefined }): Error;
}

export function parseConfig(value: unknown): Config | Refusal {
  const parsed = parsePlainly(configSchema, value);
  return "data" in parsed ? parsed.data : faultIn(parsed.path, parsed.message);
}

/** Reads the file, and checks all that can be checked without a realm. */
export function readConfig(path: string, environment = process.env): ConfigFile {
  const file = orThrow(openYaml(path, readFileSync(path)));
  const errorFor: ConfigFile["errorFor"] = ({ code, field = "", message }) =>
    new Error(code === "invalid_config" ? file.faultAt(field.split("/").slice(1), message).message : message);
  const filled = withVariables(file.value, environment);
  if (isRefusal(filled)) throw errorFor(filled);
  const config = parseConfig(filled.value);
  if (isRefusal(config)) throw errorFor(config);
  return { config, value: filled.value, errorFor };
}
