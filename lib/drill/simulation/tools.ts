import { signJws } from "../../kernel/crypto/jws";
import { TOOL_CALL_TYPE, toolCallIdOf } from "../../kernel/pass-through/call-tool";
import { envelopeOf, newId, type Holder } from "./agents";
import type { Draft } from "./changes";
import { updateOf } from "./circumstances";
import { CALLS_PER_MINUTE } from "./model/acts";
import { ANY_DIGEST, deed, objectOf, short, type Deed, type Realm } from "./realm";

// An MCP server with one tool that passes through. Its definition has editions, of which admins pin one.

const [SERVER, TOOL] = ["files", "search"];

const pinOf = ({ stage }: Realm, edition: number) => stage.crypto.digest(`${TOOL} ${edition}`);

export const pinTool = (realm: Realm, edition: number): Draft => [
  {
    kind: "connector.set",
    connector: {
      type: "mcp",
      id: SERVER,
      command: "FILES",
      passThrough: [{ name: TOOL, pin: pinOf(realm, edition) }],
      callsPerMinute: CALLS_PER_MINUTE,
    },
  },
  { is: "pin", edition },
];

export const giveTools = (realm: Realm, id: string, hasTools: boolean): Draft => [
  { ...updateOf(realm, id), tools: hasTools ? [SERVER] : [] },
  { is: "tools", id, hasTools },
];

/** `edition` is what the server lists when the call arrives. */
export function callTool(realm: Realm, holder: Holder, edition: number): Deed[] {
  const { crypto, signerWith } = realm.stage;
  const { agent, key } = holder;
  const { iat, exp } = envelopeOf(realm, holder);
  const [jti, aud] = [newId(realm), realm.log.state.identity!.origin];
  const claims = { iss: agent, aud, iat, exp, jti, connector: SERVER, tool: TOOL, input: ANY_DIGEST };
  const [request, objects] = objectOf(realm, signJws(crypto, signerWith(key), TOOL_CALL_TYPE, claims));
  return [
    deed(
      `${agent.slice(0, 12)} calls edition ${edition} of a tool as ${short(jti)}`,
      { kind: "tool.call", id: toolCallIdOf(crypto, agent, jti), pin: pinOf(realm, edition), request },
      () => [{ is: "called", id: jti, agent, key, edition }],
      objects,
    ),
  ];
}
