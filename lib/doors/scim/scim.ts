import type { IncomingMessage, ServerResponse } from "node:http";
import SCIMMY from "scimmy";
import type { Gateway } from "../../engine/gateway";
import { directoryOf, type Directory } from "../../features/directory/users";
import { readJson } from "../../kernel/crypto/json";
import { isRefusal, refuse, type Refusal } from "../../kernel/refusal";
import { readBody } from "../api/body";
import { sendJson, STATUS_OF } from "../api/problem";
import { listOf, MAX_RESULTS } from "./list";
import { patched } from "./patch";
import { RESOURCES, type Resource } from "./resources";

const PATH = /^\/scim\/([\w-]+)\/v2\/(\w+)(?:\/([^/]+))?\/?$/;
const MAX_BODY_BYTES = 2 ** 20;
const TYPE = "application/scim+json";

const { Resources, Config } = SCIMMY;
Resources.declare(Resources.User);
Resources.declare(Resources.Group);
Config.set({
  patch: true,
  filter: MAX_RESULTS,
  authenticationSchemes: [
    { type: "oauthbearertoken", name: "Bearer token", description: "Two admins set it" },
  ],
});

const DESCRIPTIONS = new Map<string, new (id?: string) => { read(): Promise<object> }>([
  ["ServiceProviderConfig", Resources.ServiceProviderConfig],
  ["ResourceTypes", Resources.ResourceType],
  ["Schemas", Resources.Schema],
]);

const absent = refuse("absent", "not_found", "There is no such resource");

type Reply = { status: number; body?: object } | Refusal;

interface Call {
  directory: Directory;
  method: string;
  id: string | undefined;
  query: Record<string, string>;
  body: unknown;
  /** The address of the endpoint. */
  base: string;
}

async function serveResource(resource: Resource<{ id: string }>, call: Call): Promise<Reply> {
  const { directory, method, id, query, body, base } = call;
  const format = (shown: object) => new resource.Schema(shown, "out", base);
  const find = async (wanted: string) => (await resource.all(directory)).find((item) => item.id === wanted);
  const saved = async (status: number, own: string) => ({
    status,
    body: format(resource.show((await find(own))!)),
  });

  if (id === undefined && method === "GET") {
    const list = listOf((await resource.all(directory)).map(resource.show), query, format);
    return isRefusal(list) ? list : { status: 200, body: list };
  }
  if (id === undefined) {
    const created = method === "POST" ? await resource.create(directory, body) : absent;
    return isRefusal(created) ? created : saved(201, created);
  }
  const item = await find(id);
  if (!item) return absent;
  if (method === "GET") return { status: 200, body: format(resource.show(item)) };
  if (method === "DELETE") return (await resource.remove(directory, item)) ?? { status: 204 };
  if (method !== "PUT" && method !== "PATCH") return absent;
  const wanted = method === "PUT" ? { value: body } : await patched(format(resource.show(item)), body);
  if (isRefusal(wanted)) return wanted;
  return (await resource.replace(directory, item, wanted.value)) ?? saved(200, id);
}

async function answer(
  gateways: readonly Gateway[],
  origin: string,
  request: IncomingMessage,
): Promise<Reply> {
  const [path = "", search] = request.url!.split(/\?(.*)/s);
  const [, realm, endpoint = "", id] = PATH.exec(path) ?? [];
  const gateway = gateways.find((one) => one.id === realm);
  if (!gateway) return absent;
  const token = /^Bearer +(\S+)$/i.exec(request.headers.authorization ?? "")?.[1];
  const directory = await directoryOf(gateway, token ?? "");
  if (isRefusal(directory)) return directory;

  const method = request.method!;
  const Description = DESCRIPTIONS.get(endpoint);
  if (Description && method === "GET")
    return { status: 200, body: await new Description(id?.replace(/%3A/gi, ":")).read() };
  const resource = RESOURCES.get(endpoint);
  if (!resource) return absent;
  const bytes = await readBody(request, MAX_BODY_BYTES);
  const json = isRefusal(bytes) ? bytes : readJson(bytes.length > 0 ? bytes : "null");
  if (isRefusal(json)) return json;
  const query = Object.fromEntries(new URLSearchParams(search));
  const base = `${origin}/scim/${realm}/v2/${endpoint}`;
  return serveResource(resource, { directory, method, id, query, body: json.value, base });
}

/** RFC 7644 section 3.12. */
function sendError(response: ServerResponse, status: number, detail: string, scimType?: string | null) {
  if (status === 401) response.setHeader("www-authenticate", "Bearer");
  const schemas = ["urn:ietf:params:scim:api:messages:2.0:Error"];
  sendJson(
    response,
    status,
    { schemas, status: String(status), scimType: scimType ?? undefined, detail },
    { "content-type": TYPE },
  );
}

/** The door of a company's directory, which speaks SCIM 2.0. */
export async function serveScim(
  gateways: readonly Gateway[],
  origin: string,
  request: IncomingMessage,
  response: ServerResponse,
): Promise<void> {
  try {
    const reply = await answer(gateways, origin, request);
    if (!isRefusal(reply))
      return reply.body
        ? sendJson(response, reply.status, reply.body, { "content-type": TYPE })
        : void response.writeHead(204).end();
    if (reply.refused === "invalid") return sendError(response, 400, reply.message, "invalidValue");
    const scimType = reply.code === "already_exists" ? "uniqueness" : undefined;
    sendError(response, STATUS_OF[reply.refused], reply.message, scimType);
  } catch (error) {
    if (error instanceof SCIMMY.Types.Error)
      return sendError(response, error.status, error.message, error.scimType);
    gateways[0]!.log.error({ err: error }, "A directory's request failed");
    sendError(response, 503, "The request could not be completed. Send it again");
  }
}
