import { DEFAULT_TIMEOUT_SECONDS, type OutsideConnector } from "../../kernel/catalogue/outside-connector";
import { valuesOf, type Values } from "../../kernel/catalogue/placeholders";
import { fillText, namesIn } from "../../kernel/catalogue/template";
import { isRefusal, refuse, type Refusal } from "../../kernel/refusal";
import { secretIn } from "../secret-files";
import type { Order } from "./connector";

// What the connectors to outside systems have in common.

export const MAX_RESULT_BYTES = 256 * 1024;
export const RESULT_TOO_LARGE = { truncated: "The answer was over 256 KB" };

/** What an order gives its operation's templates, with the registered details of the accounts that it names. */
export function templateValuesOf({
  id,
  agent,
  action: { params },
  operation,
  payee,
  accounts,
  exposure,
  handle = {},
}: Order): Values {
  const holders: Parameters<typeof valuesOf>[2] = {};
  for (const [name, value] of Object.entries(params)) {
    const { type } = operation.params[name]!;
    if (type === "payee") holders[name] = payee;
    if (type === "account") holders[name] = accounts.get(value as string);
  }
  const values = valuesOf(operation.params, { id, agent, params, amount: exposure }, holders);
  return new Map([...values, ...Object.entries(handle)]);
}

export const timeoutMsOf = ({ timeoutSeconds = DEFAULT_TIMEOUT_SECONDS }: { timeoutSeconds?: number }) =>
  timeoutSeconds * 1000;

interface Secrets {
  headers: Record<string, string>;
  /** Blanks the secrets in an answer that echoes them, before it reaches the log and the agent. */
  redact(answer: unknown): unknown;
}

/** As it is, in an address, and in JSON that arrives as text, where a slash may be escaped. */
function spellingsOf(secret: string): string[] {
  const quoted = JSON.stringify(secret).slice(1, -1);
  return [...new Set([secret, encodeURIComponent(secret), quoted, quoted.replaceAll("/", "\\/")])];
}

export function redactorOf(secrets: string[]): Secrets["redact"] {
  // Longest first, since one secret may be part of another.
  const spellings = secrets.flatMap(spellingsOf).sort((first, second) => second.length - first.length);
  const blank = (text: string) =>
    spellings.reduce((rest, secret) => rest.replaceAll(secret, "[secret]"), text);
  function redact(value: unknown): unknown {
    if (typeof value === "string") return blank(value);
    if (typeof value !== "object" || value === null || value === RESULT_TOO_LARGE) return value;
    if (Array.isArray(value)) return value.map(redact);
    return Object.fromEntries(Object.entries(value).map(([key, member]) => [blank(key), redact(member)]));
  }
  return redact;
}

/** Reads only variables with our prefix, so a connector cannot name the server's own credentials. */
export function secretsOf(
  { headers = {} }: Pick<OutsideConnector, "headers">,
  environment: Record<string, string | undefined> = process.env,
): Secrets | Refusal {
  const secrets = new Map<string, string>();
  for (const name of Object.values(headers).flatMap(namesIn)) {
    const variable = name.replace("secrets.", "PROCURA_SECRET_");
    const secret = secretIn(variable, environment) ?? "";
    if (isRefusal(secret)) return secret;
    if (!/^[ -~]+$/.test(secret))
      return refuse(
        "unavailable",
        "secret_missing",
        `Set the environment variable ${variable} to printable ASCII`,
      );
    secrets.set(name, secret);
  }
  const filled = Object.entries(headers).map(([name, value]) => [name, fillText(value, secrets)!] as const);
  return { headers: Object.fromEntries(filled), redact: redactorOf([...secrets.values()]) };
}

/** An agent waits for a look-up, with a signature that soon expires. */
export const RECORD_TIMEOUT_MS = 5000;
