import { keyCode } from "@/lib/features/people/browser";
import type { Calendar } from "@/lib/kernel/calendar/calendar";
import type { ConnectorSettings } from "@/lib/kernel/catalogue/connector";
import { DEFAULT_TIMEOUT_SECONDS } from "@/lib/kernel/catalogue/outside-connector";
import type { Primitives } from "@/lib/kernel/crypto/primitives";
import { plainFacts } from "../changes/views/plain-facts";
import { cutOffsText, DAYS, headerLines, KINDS, SYSTEMS } from "./wording";

const WORDED = new Set(
  "type id url headers timeoutSeconds server from user secret key version calendar".split(" "),
);

const calendarFacts = (calendar: Calendar) => ({
  "Time zone": calendar.timeZone,
  "Closed every": calendar.weekend.map((day) => DAYS[day]).join(", "),
  "Closing days of": calendar.system && SYSTEMS[calendar.system],
  "Other closing days": calendar.holidays.join(", "),
  "Cut-off": calendar.cutOff ?? "Midnight",
  "Cut-offs by currency": cutOffsText(calendar),
});

export function connectorFacts(
  crypto: Primitives,
  connector: ConnectorSettings,
): Record<string, string | undefined> {
  return {
    Kind: KINDS[connector.type],
    ...("url" in connector && {
      Address: connector.url,
      Headers: headerLines(connector.headers),
      Timeout: `${connector.timeoutSeconds ?? DEFAULT_TIMEOUT_SECONDS} s`,
    }),
    ...(connector.type === "smtp" && {
      Address: connector.server,
      Sender: connector.from,
      "User name": connector.user,
      "Name of the password": connector.secret,
    }),
    ...(connector.type === "executor" && { "Key code": keyCode(crypto, connector.key) }),
    ...(connector.type === "iso20022" && { "File version": connector.version }),
    ...("calendar" in connector && connector.calendar && calendarFacts(connector.calendar)),
    ...plainFacts(Object.fromEntries(Object.entries(connector).filter(([name]) => !WORDED.has(name)))),
  };
}
