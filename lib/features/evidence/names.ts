import type { Gateway } from "../../engine/gateway";
import { profileIn } from "../../formats/entries/profile-schemas";

/** A payee's present name, or its id once that has been erased. */
export async function payeeName(gateway: Gateway, id: string): Promise<string> {
  const details = gateway.peek().payees.get(id)?.details;
  const content = details && (await gateway.profile(details));
  return content ? profileIn<"payee">(content).name : id;
}

export async function accountName(gateway: Gateway, id: string): Promise<string> {
  const details = gateway.peek().accounts.get(id)?.details;
  const content = details && (await gateway.profile(details));
  return content ? profileIn<"account">(content).name : id;
}
