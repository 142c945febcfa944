import type { Calendar } from "@/lib/kernel/calendar/calendar";
import type { ConnectorSettings } from "@/lib/kernel/catalogue/connector";

export const KINDS: Record<ConnectorSettings["type"], string> = {
  http: "HTTP service",
  mcp: "MCP server",
  executor: "Outside executor",
  smtp: "Mail server",
  iso20022: "ISO 20022 files",
  sandbox: "Sandbox bank",
  register: "Payee register",
  providers: "Plan providers",
};

/** The rest have nothing to set. */
export const EDITABLE: ConnectorSettings["type"][] = [
  "http",
  "mcp",
  "executor",
  "smtp",
  "iso20022",
  "sandbox",
];

export const DAYS: Record<Calendar["weekend"][number], string> = {
  mon: "Monday",
  tue: "Tuesday",
  wed: "Wednesday",
  thu: "Thursday",
  fri: "Friday",
  sat: "Saturday",
  sun: "Sunday",
};

export const SYSTEMS: Record<NonNullable<Calendar["system"]>, string> = {
  target: "TARGET",
  "federal-reserve": "The Federal Reserve",
  england: "England and Wales",
};

export const cutOffsText = ({ cutOffByCurrency }: Calendar) =>
  Object.entries(cutOffByCurrency)
    .map((pair) => pair.join(" "))
    .join(", ");

export const headerLines = (headers: Record<string, string> = {}) =>
  Object.entries(headers)
    .map(([name, value]) => `${name}: ${value}`)
    .join("\n");

export const CREDENTIALS_IN = { header: "In a Basic header", body: "In the request’s body" };

export const TLS_PARTS = {
  cert: "Client certificate",
  key: "Certificate’s key",
  passphrase: "Key’s passphrase",
  ca: "Certificate authority",
};
/** Where a connector sends, if it sends anywhere. */
export function addressOf(connector: ConnectorSettings): string | undefined {
  if (connector.type === "smtp") return connector.server;
  if (connector.type === "mcp" && connector.command)
    return `The command in PROCURA_COMMAND_${connector.command}`;
  return "url" in connector ? connector.url : undefined;
}

export const PROFILES = {
  "": "SEPA’s rules for SEPA payments",
  sepa: "SEPA’s characters for every payment",
  swiss: "Swiss payment standards",
  iso: "Plain ISO 20022, text unchanged",
};
