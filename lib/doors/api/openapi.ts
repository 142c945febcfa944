import { z } from "zod";
import manifest from "../../../package.json" with { type: "json" };
import { requestClaimsSchema } from "../../kernel/agents/request";
import { deliverySchema } from "../../kernel/tokens/executor-request";
import { ACCESS_TYPE } from "../../sdk/request-types";
import { outcomeEventSchema, problemSchema } from "../../sdk/wire";
import type { Route, RouteDocs } from "./route";

type Schemas = Record<string, unknown>;

const COMPONENT = "#/components/schemas/";

/** JSON Schema 2020-12, which is OpenAPI 3.1's dialect. Named parts move to `components`. */
function convert(components: Schemas, schema: z.ZodType, io: "input" | "output", owner: string) {
  const text = JSON.stringify(z.toJSONSchema(schema, { io, unrepresentable: "any" }))
    // Zod numbers its unnamed definitions afresh for each schema.
    .replaceAll("__schema", `${owner}Part`)
    .replaceAll("#/$defs/", COMPONENT);
  const { $schema: _dialect, $defs, ...converted } = JSON.parse(text) as z.core.JSONSchema.JSONSchema;
  Object.assign(components, $defs);
  return converted;
}

/** Answers gain members over time, so a client must not refuse one that it does not know. */
const openEnded = <T>(value: T): T =>
  JSON.parse(JSON.stringify(value), (key, member) =>
    key === "additionalProperties" && member === false ? undefined : member,
  ) as T;

function parametersOf(components: Schemas, path: string, { query, id }: RouteDocs) {
  const { properties = {}, required = [] } = query ? convert(components, query, "input", id) : {};
  return [
    ...[...path.matchAll(/:(\w+)/g)].map(([, name]) => ({
      name,
      in: "path",
      required: true,
      schema: { type: "string" },
    })),
    ...Object.entries(properties).map(([name, schema]) => ({
      name,
      in: "query",
      required: required.includes(name),
      schema,
    })),
  ];
}

function bodyOf(components: Schemas, route: Route, { id, claims, body }: RouteDocs) {
  if ("typ" in route) {
    const name = `${id}Claims`;
    components[name] = convert(components, requestClaimsSchema.extend(claims?.shape ?? {}), "input", name);
    if (route.auth === "detached") {
      const description = `Authorization is Bearer and a JWS of typ \`${route.typ}\` whose payload is \`${name}\`.`;
      return { required: true, description, content: { "application/json": { schema: { type: "object" } } } };
    }
    const schema = {
      type: "string",
      contentMediaType: "application/jwt",
      "x-claims": { $ref: COMPONENT + name },
    };
    const description = `A compact JWS of typ \`${route.typ}\` whose payload is \`${name}\`.`;
    return { required: true, description, content: { "application/jose": { schema } } };
  }
  if (body === undefined) return undefined;
  if (typeof body === "string") return { required: true, content: { [body]: {} } };
  return {
    required: true,
    content: { "application/json": { schema: convert(components, body, "input", id) } },
  };
}

/** What the gateway itself posts. */
function webhooksOf(components: Schemas) {
  const posting = (operationId: string, summary: string, body: z.ZodType, headers: string[] = []) => ({
    post: {
      operationId,
      summary,
      parameters: headers.map((name) => ({ name, in: "header", required: true, schema: { type: "string" } })),
      requestBody: {
        content: {
          "application/json": { schema: openEnded(convert(components, body, "output", operationId)) },
        },
      },
      responses: { "2XX": { description: "Received" } },
    },
  });
  const signature = ["webhook-id", "webhook-timestamp", "webhook-signature"];
  return {
    outcome: posting(
      "onOutcome",
      "An intent is final, or its outcome unknown; signed as Standard Webhooks",
      outcomeEventSchema,
      signature,
    ),
    delivery: posting("onDelivery", "A token for an outside executor", deliverySchema),
  };
}

/** The API's description, from the routes that serve it. */
export function describeApi(routes: Route[]) {
  const [inputs, outputs]: [Schemas, Schemas] = [{}, {}];
  const problem = convert(outputs, problemSchema, "output", "Problem");
  const webhooks = webhooksOf(outputs);
  const paths: Record<string, Schemas> = {};
  for (const route of routes) {
    const { docs } = route;
    if (!docs) continue;
    const answer = openEnded(convert(outputs, docs.answer, "output", `${docs.id}Answer`));
    (paths[route.path.replace(/:(\w+)/g, "{$1}")] ??= {})[route.method.toLowerCase()] = {
      operationId: docs.id,
      summary: docs.summary,
      description: docs.description,
      security: ["bearer", "reviewer", "drafter"].includes(route.auth) ? [{ access: [] }] : [],
      parameters: parametersOf(inputs, route.path, docs),
      requestBody: bodyOf(inputs, route, docs),
      responses: {
        200: { description: "OK", content: { "application/json": { schema: answer } } },
        default: { $ref: "#/components/responses/Problem" },
      },
    };
  }
  return {
    openapi: "3.1.0",
    info: { title: "Procura", version: manifest.version, description: manifest.description },
    paths,
    webhooks,
    components: {
      schemas: { ...inputs, ...openEnded(outputs) },
      responses: {
        Problem: {
          description: "RFC 9457. After 429 or 503, wait for Retry-After and send the same request again.",
          content: { "application/problem+json": { schema: openEnded(problem) } },
        },
      },
      securitySchemes: {
        access: {
          type: "http",
          scheme: "bearer",
          bearerFormat: "JWT",
          description: `A JWS of typ \`${ACCESS_TYPE}\` with iss, aud, iat and exp, signed by the agent's key.`,
        },
      },
    },
  };
}
