import type { ChatEndpoint } from "../../../adapters/models/chat-model";
import type { Gateway } from "../../../engine/gateway";
import { allowsPayee } from "../../../kernel/grants/scope";
import { allows, type Permission } from "../../../kernel/grants/terms";
import type { Json } from "../../../kernel/plans/language/values";
import type { Refusal } from "../../../kernel/refusal";
import type { Payee } from "../../../kernel/state";

/** One read by one plan. */
export interface Reading {
  gateway: Gateway;
  agent: string;
  /** Where extraction is sent, or what is wrong with that setting. */
  model: ChatEndpoint | Refusal | undefined;
  /** What each link of the chain allows for the key that was called. A provider shows nothing outside it. */
  permissions: Permission[];
}

/**
 * Host code behind a key. Its arguments have the types of its service, and its answer is checked against them.
 * One that lists rows answers `{ cutShort: rows }` if it could not look everywhere that it was asked to.
 */
export type Provider<Args = never> = (args: Args, reading: Reading) => Promise<Json | Refusal>;

type Scope = Pick<Reading, "permissions">;

export const seesAccount = ({ permissions }: Scope, account: string) =>
  permissions.every(({ accounts }) => allows(accounts, account));

export function seesPayee({ permissions }: Scope, payee: Payee | undefined): payee is Payee {
  if (!payee || payee.blocked) return false;
  return permissions.every((link) => allowsPayee(link, payee) && allows(link.countries, payee.country));
}

export const seesInvoice = (
  scope: Scope & Pick<Reading, "gateway">,
  { account, payee }: { account: string; payee: string },
) => seesAccount(scope, account) && seesPayee(scope, scope.gateway.peek().payees.get(payee));
