import { isIP } from "node:net";
import { z } from "zod";
import { endpointFromEnvironment } from "../../adapters/models/chat-model";
import { isRefusal } from "../../kernel/refusal";
import type { IdentityProvider } from "./host";

const wholeNumber = (min: number, max: number) =>
  z
    .string()
    .refine(
      (text) => /^\d+$/.test(text) && +text >= min && +text <= max,
      `must be a whole number from ${min} to ${max}`,
    )
    .transform(Number);

/** Passkeys and Secure cookies need TLS everywhere but on localhost, and so does a client secret. */
function isSafeUrl(text: string): boolean {
  const url = URL.canParse(text) ? new URL(text) : undefined;
  return url?.protocol === "https:" || (url?.protocol === "http:" && url.hostname === "localhost");
}

const safeUrl = z
  .string()
  .refine(isSafeUrl, { error: "must start with https://, or with http://localhost", abort: true });

const consoleUrl = safeUrl
  .transform((text) => new URL(text))
  .refine(
    ({ href, origin }) => href === `${origin}/`,
    "must be an origin with no path, as in https://procura.example.com",
  )
  .refine(
    ({ hostname }) => !isIP(hostname.replace(/[[\]]/g, "")),
    "must have a host name: passkeys do not work at an IP address",
  )
  .transform(({ origin }) => origin);

const schema = z
  .object({
    PROCURA_URL: consoleUrl,
    PROCURA_LISTEN: z.string().refine(isIP, "must be an IP address, such as 0.0.0.0"),
    PROCURA_PROXIES: wholeNumber(0, 10),
    PROCURA_REQUESTS_PER_SECOND: wholeNumber(1, 1_000_000),
    PROCURA_DENIALS_PER_HOUR: wholeNumber(1, 1_000_000_000),
    PROCURA_METRICS_PORT: wholeNumber(1, 65_535),
    PROCURA_OIDC_ISSUER: safeUrl,
    PROCURA_OIDC_CLIENT_ID: z.string(),
    PROCURA_OIDC_CLIENT_SECRET: z.string(),
    PROCURA_OIDC_NAME: z.string(),
  })
  .partial();

const OIDC_NEEDS = ["PROCURA_OIDC_ISSUER", "PROCURA_OIDC_CLIENT_ID", "PROCURA_OIDC_CLIENT_SECRET"];

interface Environment {
  serving: Omit<Serving, "port">;
  oidc: IdentityProvider | undefined;
  denialsPerHour: number | undefined;
}

/** The server's settings. Throws with every fault at once, naming each variable and never its value. */
export function readEnvironment(variables: Record<string, string | undefined> = process.env): Environment {
  const given = Object.fromEntries(
    Object.entries(variables).flatMap(([name, value]) => (value?.trim() ? [[name, value.trim()]] : [])),
  );
  const { data, error } = schema.safeParse(given);
  const faults = error?.issues.map(({ path, message }) => `${path.join()} ${message}`) ?? [];
  if (OIDC_NEEDS.some((name) => name in given)) {
    faults.push(
      ...OIDC_NEEDS.filter((name) => !(name in given)).map((name) => `${name} is needed for single sign-on`),
    );
  }
  const model = endpointFromEnvironment(given);
  if (isRefusal(model)) faults.push(model.message);
  if (!data || faults.length > 0) throw new Error(["The settings are not valid.", ...faults].join("\n  "));

  const { PROCURA_URL: url, PROCURA_OIDC_ISSUER: issuer } = data;
  return {
    serving: {
      url,
      address: data.PROCURA_LISTEN,
      // Procura speaks no TLS itself, so an https address means that a proxy stands in front.
      proxies: data.PROCURA_PROXIES ?? (url?.startsWith("https:") ? 1 : 0),
      requestsPerSecond: data.PROCURA_REQUESTS_PER_SECOND,
      metricsPort: data.PROCURA_METRICS_PORT,
    },
    denialsPerHour: data.PROCURA_DENIALS_PER_HOUR,
    oidc: issuer
      ? {
          issuer,
          name: data.PROCURA_OIDC_NAME ?? "single sign-on",
          clientId: data.PROCURA_OIDC_CLIENT_ID!,
          clientSecret: data.PROCURA_OIDC_CLIENT_SECRET!,
        }
      : undefined,
  };
}

export interface Serving {
  /** 0 takes any free port. */
  port: number;
  address?: string | undefined;
  /** Where people reach the console, when that is not `localhost`. */
  url?: string | undefined;
  /** How many proxies of our own stand in front, each adding to X-Forwarded-For. */
  proxies?: number | undefined;
  metricsPort?: number | undefined;
  requestsPerSecond?: number | undefined;
}
