import { readJson } from "../../kernel/crypto/json";
import { isRefusal } from "../../kernel/refusal";

/**
 * The JSON that is a model's whole reply, apart from its reasoning and a code fence. Fishing JSON out of prose
 * could find something that the model was quoting.
 */
export function jsonInReply(reply: string): unknown {
  const bare = reply.trim().replace(/^<think>[^]*?<\/think>\s*/, "");
  const json = readJson(/^```(?:json)?([^]*)```$/i.exec(bare)?.[1] ?? bare);
  return isRefusal(json) ? undefined : json.value;
}
