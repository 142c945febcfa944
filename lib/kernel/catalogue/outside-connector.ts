import { z } from "zod";
import { calendarSchema } from "../calendar/calendar";
import { publicKeySchema } from "../crypto/public-key";
import { headersSchema } from "./http-call";
import { idSchema } from "./names";
import type { Operation } from "./operation";
import { namesIn } from "./template";

export const DEFAULT_TIMEOUT_SECONDS = 20;

export const LOOPBACK = /^(localhost|127(\.\d+){3}|\[::1\])$/;
const SECRET = /^secrets\.[A-Z][A-Z0-9_]{0,63}$/;
const CREDENTIAL_HEADER = /authorization|cookie|api-?key|token|secret|password/i;

function faultOfAddress(address: string): string | undefined {
  if (!URL.canParse(address)) return "Expected an address, as in https://billing.example/v2";
  const { protocol, hostname, username, password } = new URL(address);
  if (protocol !== "https:" && !(protocol === "http:" && LOOPBACK.test(hostname)))
    return "Use https. Plain http is accepted only for this machine";
  if (username || password) return "An address is logged, so it cannot hold credentials: use `headers`";
  return /[?#{}]/.test(address) ? "An address has no query, fragment or placeholder" : undefined;
}

export const addressSchema = z
  .string()
  .max(1000)
  .superRefine((address, context) => {
    const fault = faultOfAddress(address);
    if (fault) context.addIssue(fault);
  });

const secretHeadersSchema = headersSchema.superRefine((headers, context) => {
  for (const [name, value] of Object.entries(headers)) {
    const names = namesIn(value);
    if (names.every((secret) => SECRET.test(secret)) && (names.length > 0 || !CREDENTIAL_HEADER.test(name)))
      continue;
    const message = "A connector is logged for good, so name its credential, as in ${secrets.BILLING_KEY}";
    context.addIssue({ code: "custom", path: [name], message });
  }
});

const common = {
  id: idSchema,
  url: addressSchema,
  headers: secretHeadersSchema.optional(),
  /** After this long without an answer, the outcome is unknown. */
  timeoutSeconds: z.int().min(1).max(50).optional(),
  calendar: calendarSchema.optional(),
};

export const httpConnectorSchema = z.strictObject({ type: z.literal("http"), ...common });
export const mcpConnectorSchema = z.strictObject({ type: z.literal("mcp"), ...common });

/** A service that spends tokens itself, signing with `key`. */
export const executorConnectorSchema = z.strictObject({
  type: z.literal("executor"),
  ...common,
  key: publicKeySchema,
});

export type HttpConnector = z.infer<typeof httpConnectorSchema>;
export type McpConnector = z.infer<typeof mcpConnectorSchema>;
export type ExecutorConnector = z.infer<typeof executorConnectorSchema>;
export type OutsideConnector = HttpConnector | McpConnector | ExecutorConnector;

/** The recipient is a payee, so that no text can choose who is mailed. */
function isMail({ class: kind, params }: Operation): boolean {
  const types = Object.entries(params).map(([name, { type, optional }]) => !optional && `${name} ${type}`);
  return kind === "emit" && types.toSorted().join() === "body text,subject text,to payee";
}

/** Why a connector of this type could not perform the operation, if that is so. */
export function mismatchOf(operation: Operation, type: string): string | undefined {
  const { name, http, tool, record } = operation;
  if (type === "smtp" && !isMail(operation))
    return `To be mailed, ${name} must be of the class emit, with exactly these required parameters: the payee \`to\`, and the texts \`subject\` and \`body\``;
  if ((type === "http") !== (http !== undefined))
    return `${name} must have \`http\` if, and only if, its connector's type is http`;
  if ((type === "mcp") !== (tool !== undefined))
    return `${name} must have \`tool\` if, and only if, its connector's type is mcp`;
  if (record && type !== (record.tool ? "mcp" : "http"))
    return `${name} can look a record up by a \`path\` only on an http connector, and by a \`tool\` only on an mcp one`;
  return undefined;
}
