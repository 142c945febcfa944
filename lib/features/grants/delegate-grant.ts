import { isRefusal, type Refusal } from "../../kernel/refusal";
import type { AgentRequest } from "../intents/agent-request";

/** Registers a grant that its holder narrowed for a sub-agent. Sending the same request again is harmless. */
export async function delegateGrant({
  gateway,
  compact,
  signingInput,
}: AgentRequest): Promise<{ id: string; agent: string } | Refusal> {
  const request = gateway.crypto.digest(compact);
  const committed = await gateway.submit({
    command: { kind: "grant.delegate", request },
    objects: { [request]: compact },
  });
  if (isRefusal(committed) && committed.code !== "already_exists") return committed;
  const id = gateway.crypto.digest(signingInput);
  return gateway.read((state) => ({ id, agent: state.grants.get(id)!.agent }));
}
