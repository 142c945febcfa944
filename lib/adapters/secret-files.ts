import { readFileSync, statSync } from "node:fs";
import { isRefusal, refuse, type Refusal } from "../kernel/refusal";

const MAX_SECRET_BYTES = 256 * 1024;

/** A variable's value or, with `VARIABLE_FILE`, the content of that file as it is now. */
export function secretIn(
  variable: string,
  environment: NodeJS.Dict<string> = process.env,
): string | undefined | Refusal {
  const [value, path] = [variable, `${variable}_FILE`].map((name) => environment[name]?.trim() || undefined);
  if (path === undefined) return value;
  // The path is not repeated, in case somebody has put the secret itself there.
  const unusable = (why: string) => refuse("unavailable", "secret_missing", `${variable}_FILE ${why}`);
  if (value !== undefined) return unusable(`and ${variable} are both set. Keep one`);
  try {
    const stats = statSync(/* turbopackIgnore: true */ path);
    if (!stats.isFile() || stats.size > MAX_SECRET_BYTES)
      return unusable("must name a file of at most 256 KB");
    const text = readFileSync(/* turbopackIgnore: true */ path, "utf8").trim();
    if (/[\0\uFFFD]/.test(text)) return unusable("names a file that is not UTF-8 text");
    return text || unusable("names an empty file");
  } catch (error) {
    return unusable(`names a file that cannot be read (${(error as NodeJS.ErrnoException).code})`);
  }
}

/** Those that a command reads once. The ones that admins name, `PROCURA_SECRET_NAME`, are read at each use. */
const READ_AT_START = [
  "DATABASE_URL",
  "OTEL_EXPORTER_OTLP_HEADERS",
  "PROCURA_HSM_PIN",
  "PROCURA_MCP_TOKEN",
  "PROCURA_MODEL_KEY",
  "PROCURA_OIDC_CLIENT_SECRET",
  "PROCURA_READER_TOKEN",
];

/** Puts each file's content in its variable. Throws with every fault at once. */
export function loadSecretFiles(environment: NodeJS.Dict<string> = process.env): void {
  const faults: string[] = [];
  for (const variable of READ_AT_START.filter((name) => environment[`${name}_FILE`]?.trim())) {
    const secret = secretIn(variable, environment);
    if (isRefusal(secret)) faults.push(secret.message);
    else environment[variable] = secret;
    // A child process would otherwise find both.
    delete environment[`${variable}_FILE`];
  }
  if (faults.length > 0) throw new Error(faults.join("\n  "));
}
