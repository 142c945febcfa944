import { z } from "zod";
import { calendarSchema } from "../calendar/calendar";
import { publicKeySchema } from "../crypto/public-key";
import { headersSchema } from "./http-call";
import { digestSchema, idSchema, labelSchema, textSchema } from "./names";
import type { Operation } from "./operation";
import { namesIn } from "./template";
import { toolNameSchema } from "./tool-call";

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

const secretReferenceSchema = z
  .string()
  .refine(
    (text) => text.startsWith("${") && text.endsWith("}") && SECRET.test(text.slice(2, -1)),
    "A connector is logged for good, so name this secret, as in ${secrets.BILLING_KEY}",
  );

const oauth2Schema = z.strictObject({
  tokenUrl: addressSchema,
  clientId: labelSchema,
  /** Left out where the client's certificate stands for it, as in RFC 8705. */
  clientSecret: secretReferenceSchema.optional(),
  /** The default is `header`, which is HTTP Basic. */
  credentialsIn: z.enum(["header", "body"]).optional(),
  scope: textSchema(1000).min(1).optional(),
  /** Further fields of the request for a token, such as `audience`. */
  params: z
    .record(z.string(), textSchema(1000))
    .refine(
      (params) => !Object.keys(params).some((name) => /secret|password|assertion/i.test(name)),
      "These are logged for good, so they cannot hold a credential",
    )
    .optional(),
});

export type OAuth2 = z.infer<typeof oauth2Schema>;

/** Each is PEM. `ca` takes the place of the usual authorities. */
const tlsSchema = z
  .strictObject({
    cert: secretReferenceSchema,
    key: secretReferenceSchema,
    passphrase: secretReferenceSchema,
    ca: secretReferenceSchema,
  })
  .partial();

export const httpConnectorSchema = z
  .strictObject({
    type: z.literal("http"),
    ...common,
    oauth2: oauth2Schema.optional(),
    tls: tlsSchema.optional(),
  })
  .superRefine(({ url, headers = {}, oauth2, tls }, context) => {
    const fault = (path: string[], message: string) => context.addIssue({ code: "custom", path, message });
    if (!tls?.cert !== !tls?.key)
      fault(["tls", tls?.cert ? "key" : "cert"], "Give a certificate and its key together");
    if (tls && !/^https:/i.test(url)) fault(["url"], "A certificate needs an https address");
    if (oauth2 && !oauth2.clientSecret && !tls?.cert)
      fault(["oauth2", "clientSecret"], "Name the client's secret, or give the connector a certificate");
    if (oauth2 && Object.keys(headers).some((name) => /^authorization$/i.test(name)))
      fault(["headers"], "With OAuth 2, the Authorization header carries the access token");
  });

/** A name alone keeps the pin that it has, or takes the first that its server lists. */
const passedToolSchema = z.union([
  toolNameSchema,
  z.strictObject({ name: toolNameSchema, pin: digestSchema }),
]);
type PassedTool = z.infer<typeof passedToolSchema>;

export const passedName = (tool: PassedTool) => (typeof tool === "string" ? tool : tool.name);

export const mcpConnectorSchema = z
  .strictObject({
    type: z.literal("mcp"),
    ...common,
    url: addressSchema.optional(),
    /** Names a command in the server's settings. Signing a change must never be enough to run a program. */
    command: z
      .string()
      .regex(
        /^[A-Z][A-Z0-9_]{0,63}$/,
        "Give a name such as FILES, and put the command in PROCURA_COMMAND_FILES",
      )
      .optional(),
    /** The tools that agents call as they are, with no grant, rule or approval. */
    passThrough: z
      .array(passedToolSchema)
      .max(500)
      .refine((tools) => new Set(tools.map(passedName)).size === tools.length, "Name each tool once")
      .optional(),
    /** How many calls of those each agent may make. */
    callsPerMinute: z.int().min(1).max(100_000).optional(),
  })
  .refine(({ url, command }) => !url !== !command, {
    path: ["url"],
    message: "Give either `url` or `command`",
  })
  .refine(({ command, headers = {} }) => !command || Object.keys(headers).length === 0, {
    path: ["headers"],
    message: "A server that is run as a command gets no headers",
  });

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
  if (type === "http" && !http) return `${name} is on an http connector, so give its request as \`http\``;
  if (type === "mcp" && !tool) return `${name} is on an mcp connector, so name its \`tool\``;
  if (type !== "http" && http) return `${name} has \`http\`, so its connector's type must be http`;
  if (type !== "mcp" && tool) return `${name} has a \`tool\`, so its connector's type must be mcp`;
  if (record && type !== (record.tool ? "mcp" : "http"))
    return `${name} can look a record up by a \`path\` only on an http connector, and by a \`tool\` only on an mcp one`;
  return undefined;
}
