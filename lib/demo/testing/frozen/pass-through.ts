import { newSalt } from "../../../adapters/keys/salt";
import { TOOL_CALL_TYPE, toolCallIdOf } from "../../../kernel/pass-through/call-tool";
import { orThrow } from "../../../kernel/refusal";
import { signingInProcess } from "../../scripted-agent";
import { addAgent } from "../../set-up";

/** A tool's first pin, and a call that passes. No server has this command, so nothing is ever run. */
export async function playPassThrough({ gateway, cast, change }) {
  const { crypto } = gateway;
  const [connector, tool, agent] = ["crm", "get_customer", "support"];
  await change({
    kind: "connector.set",
    connector: { type: "mcp", id: connector, command: "FROZEN_EXAMPLE", passThrough: [tool] },
  });
  const signer = cast.signerOf(`agent ${agent}`);
  await addAgent(cast, { id: agent, name: agent, key: signer.publicKey, tools: [connector] });
  const pin = crypto.digest(tool);
  orThrow(await gateway.submit({ command: { kind: "tool.pin", connector, tool, pin } }));

  const jti = newSalt();
  const claims = { jti, connector, tool, input: crypto.digest(`${jti}\n{}`) };
  const compact = signingInProcess(gateway, agent, signer)(TOOL_CALL_TYPE, claims);
  const request = crypto.digest(compact);
  const command = { kind: "tool.call", id: toolCallIdOf(crypto, agent, jti), pin, request };
  orThrow(await gateway.submit({ command, objects: { [request]: compact } }));
}
