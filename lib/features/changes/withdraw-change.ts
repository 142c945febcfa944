import { checkOwnSignature, checkRole, type PersonCaller } from "../../engine/caller";
import type { Gateway } from "../../engine/gateway";
import { isRefusal, parseWith, type Refusal } from "../../kernel/refusal";
import { withdrawChange as withdrawRule } from "../../kernel/signing/withdraw-change";

/** Takes `{ kind: "change.withdraw", change, signature }`. The claim replaces the entry that proposed it. */
export async function withdrawChange(
  gateway: Gateway,
  caller: PersonCaller,
  input: unknown,
): Promise<{ index: number } | Refusal> {
  const command = (await checkRole(gateway, caller, "anyone")) ?? parseWith(withdrawRule.schema, input);
  if (isRefusal(command)) return command;
  const committed = checkOwnSignature(caller, command.signature) ?? (await gateway.submit({ command }));
  return isRefusal(committed) ? committed : { index: committed.entry.index };
}
