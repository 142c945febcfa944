import { keyCode } from "@/lib/features/people/browser";
import type { Calendar } from "@/lib/kernel/calendar/calendar";
import type { ConnectorSettings } from "@/lib/kernel/catalogue/connector";
import { DEFAULT_TIMEOUT_SECONDS, type HttpConnector } from "@/lib/kernel/catalogue/outside-connector";
import type { Primitives } from "@/lib/kernel/crypto/primitives";
import { callsPerMinuteOf } from "@/lib/kernel/pass-through/passed-tools";
import { plainFacts } from "../changes/views/plain-facts";
import {
  addressOf,
  CREDENTIALS_IN,
  cutOffsText,
  DAYS,
  headerLines,
  KINDS,
  PROFILES,
  SYSTEMS,
  TLS_PARTS,
} from "./wording";

const WORDED = new Set(
  "type id url headers oauth2 tls timeoutSeconds server from user secret key version calendar command passThrough callsPerMinute profile customerId customerIdScheme customerIdIssuer localInstrument debtorAddress".split(
    " ",
  ),
);

const calendarFacts = (calendar: Calendar) => ({
  "Time zone": calendar.timeZone,
  "Closed every": calendar.weekend.map((day) => DAYS[day]).join(", "),
  "Closing days of": calendar.system && SYSTEMS[calendar.system],
  "Other closing days": calendar.holidays.join(", "),
  "Cut-off": calendar.cutOff ?? "Midnight",
  "Cut-offs by currency": cutOffsText(calendar),
});

const credentialFacts = ({ oauth2, tls = {} }: HttpConnector) => ({
  ...(oauth2 && {
    "Token endpoint": oauth2.tokenUrl,
    "Client id": oauth2.clientId,
    "Client secret": oauth2.clientSecret,
    "The id and secret go": oauth2.clientSecret && CREDENTIALS_IN[oauth2.credentialsIn ?? "header"],
    Scope: oauth2.scope,
    "Further fields": headerLines(oauth2.params),
  }),
  ...Object.fromEntries(
    Object.entries(tls).map(([part, secret]) => [TLS_PARTS[part as keyof typeof tls], secret]),
  ),
});

function fileFacts(bank: Extract<ConnectorSettings, { type: "iso20022" }>) {
  const { localInstrument: instrument, debtorAddress } = bank;
  const { street, building, postCode, town, region, country } = debtorAddress ?? {};
  return {
    "File version": bank.version,
    Profile: PROFILES[bank.profile ?? ""],
    "Customer id": bank.customerId,
    "Scheme of the customer id": bank.customerIdScheme,
    "Issuer of the customer id": bank.customerIdIssuer,
    "Local instrument":
      instrument && ("code" in instrument ? instrument.code : `${instrument.proprietary} (the bank’s own)`),
    "Payer’s address":
      debtorAddress && [street, building, postCode, town, region, country].filter(Boolean).join(", "),
  };
}

export function connectorFacts(
  crypto: Primitives,
  connector: ConnectorSettings,
): Record<string, string | undefined> {
  return {
    Kind: KINDS[connector.type],
    ...((connector.type === "mcp" || "url" in connector) && {
      Address: addressOf(connector),
      Headers: headerLines(connector.headers),
      Timeout: `${connector.timeoutSeconds ?? DEFAULT_TIMEOUT_SECONDS} s`,
    }),
    ...(connector.type === "http" && credentialFacts(connector)),
    ...(connector.type === "mcp" && {
      "Passes through": connector.passThrough
        ?.map((tool) => (typeof tool === "string" ? tool : `${tool.name} (pin ${tool.pin})`))
        .join("\n"),
      "Calls a minute":
        (connector.passThrough ?? connector.callsPerMinute)
          ? `${callsPerMinuteOf(connector)} for each agent`
          : undefined,
    }),
    ...(connector.type === "smtp" && {
      Address: connector.server,
      Sender: connector.from,
      "User name": connector.user,
      "Name of the password": connector.secret,
    }),
    ...(connector.type === "executor" && { "Key code": keyCode(crypto, connector.key) }),
    ...(connector.type === "iso20022" && fileFacts(connector)),
    ...("calendar" in connector && connector.calendar && calendarFacts(connector.calendar)),
    ...plainFacts(Object.fromEntries(Object.entries(connector).filter(([name]) => !WORDED.has(name)))),
  };
}
