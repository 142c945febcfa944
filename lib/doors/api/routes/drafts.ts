import { z } from "zod";
import { applyConfig } from "../../../features/config/apply-config";
import { applyPayees, payeeOptionsSchema } from "../../../features/config/apply-payees";
import type { DrafterRequest } from "../../../features/config/drafter-request";
import { configJsonSchema } from "../../../features/config/json-schema";
import { outcomeSchema } from "../../../features/config/outcome";
import { parseConfig } from "../../../features/config/read-config";
import { readJson } from "../../../kernel/crypto/json";
import { isRefusal, parseWith, refuse, type Refusal } from "../../../kernel/refusal";
import { DRAFT_TYPE } from "../../../sdk/request-types";
import { readBody } from "../body";
import type { Call, Route } from "../route";

/** A list of 10 MB, in base64. */
const MAX_BODY_BYTES = 16 * 2 ** 20;

const configBodySchema = z.strictObject({ config: z.unknown(), check: z.boolean().default(false) });
const payeesBodySchema = payeeOptionsSchema.extend({ file: z.base64() }).strict();

const description = `The bearer token is a JWS of typ ${DRAFT_TYPE}. Its iss is the drafting key's thumbprint, and its claim body is the SHA-256 of the body, in hex.`;

async function signedBody<T>(
  { request }: Call,
  signed: DrafterRequest,
  schema: z.ZodType<T>,
): Promise<T | Refusal> {
  const bytes = await readBody(request, MAX_BODY_BYTES);
  if (isRefusal(bytes)) return bytes;
  if (Buffer.from(signed.gateway.crypto.sha256(bytes)).toString("hex") !== signed.body)
    return refuse("unauthenticated", "bad_signature", "The token was signed for another body");
  const json = readJson(bytes);
  return isRefusal(json) ? json : parseWith(schema, json.value);
}

let schema: object | undefined;

export const draftRoutes: Route[] = [
  {
    method: "GET",
    path: "/api/v1/realms/:id",
    auth: "none",
    docs: {
      id: "getRealm",
      summary: "The audience to sign for in a realm",
      answer: z.object({ aud: z.string() }),
    },
    async handle({ path }, gateways) {
      const aud = gateways.find(({ id }) => id === path.id)?.peek().identity?.origin;
      return aud ? { aud } : refuse("absent", "not_found", "No such realm has been founded here");
    },
  },
  {
    method: "GET",
    path: "/api/v1/realm-file.schema.json",
    auth: "none",
    docs: { id: "getRealmFileSchema", summary: "The realm file's JSON Schema", answer: z.looseObject({}) },
    handle: async () => (schema ??= configJsonSchema()),
  },
  {
    method: "POST",
    path: "/api/v1/drafts/config",
    auth: "drafter",
    docs: {
      id: "draftConfig",
      summary: "Draft a realm file's difference from the realm",
      description,
      body: configBodySchema,
      answer: outcomeSchema,
    },
    async handle(call, signed) {
      const body = await signedBody(call, signed, configBodySchema);
      if (isRefusal(body)) return body;
      const config = parseConfig(body.config);
      return isRefusal(config)
        ? config
        : applyConfig(signed.gateway, signed.author, config, { check: body.check });
    },
  },
  {
    method: "POST",
    path: "/api/v1/drafts/payees",
    auth: "drafter",
    docs: {
      id: "draftPayees",
      summary: "Draft a payee list's difference from the register",
      description,
      body: payeesBodySchema,
      answer: outcomeSchema,
    },
    async handle(call, signed) {
      const body = await signedBody(call, signed, payeesBodySchema);
      if (isRefusal(body)) return body;
      return applyPayees(signed.gateway, signed.author, Buffer.from(body.file, "base64"), body);
    },
  },
];
