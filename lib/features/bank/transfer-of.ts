import type { Order } from "../../adapters/connectors/connector";
import type { Gateway } from "../../engine/gateway";
import { profileIn } from "../../formats/entries/profile-schemas";
import { fitPayment, type Transferable } from "../../formats/iso20022/fit-payment";
import { structuredReferenceOf, type StructuredReference } from "../../formats/iso20022/structured-reference";
import { exposureOf } from "../../kernel/catalogue/action";
import type { PayeeDetails } from "../../kernel/catalogue/bank-account";
import type { Operation } from "../../kernel/catalogue/operation";
import type { Params } from "../../kernel/catalogue/param";
import type { FileProfile } from "../../kernel/catalogue/payment-file";
import type { Facts } from "../../kernel/intents/proposal";
import { formatMoney } from "../../kernel/money/money";

/** An action, with whom it pays and the account of its bank record, if it has those. */
export interface Paying {
  operation: Operation;
  params: Params;
  creditor: PayeeDetails | undefined;
  recordAccount: string | undefined;
}

export function accountsOf({ operation, params, recordAccount }: Paying) {
  const named = operation.order.filter((name) => operation.params[name]!.type === "account");
  const [from = recordAccount, to] = named.map((name) => params[name] as string | undefined);
  return [from, to];
}

/** Undefined for anything but one transfer from an account of the realm's, which `owner` holds. */
export function transferOf(
  owner: string,
  paying: Paying,
  accounts: Order["accounts"],
): Transferable | undefined {
  const { operation, params } = paying;
  const [debtor, own] = accountsOf(paying).map((id = "") =>
    accounts.has(id) ? { name: owner, account: accounts.get(id)!.account } : undefined,
  );
  const [exposure, creditor] = [exposureOf(operation, params), paying.creditor ?? own];
  if (!exposure || operation.exposure!.times || !debtor || !creditor) return undefined;
  return { debtor, creditor, amount: formatMoney(exposure), reference: String(params.reference ?? "") };
}

async function tryOut(gateway: Gateway, profile: FileProfile | undefined, paying: Paying) {
  const state = gateway.peek();
  const accounts: Order["accounts"] = new Map();
  for (const id of accountsOf(paying)) {
    const digest = id && state.accounts.get(id)?.details;
    const details = digest && (await gateway.profile(digest));
    if (details) accounts.set(id, profileIn<"account">(details));
  }
  const transfer = transferOf(state.identity!.name, paying, accounts);
  return { transfer, fitted: transfer ? fitPayment(profile, transfer) : ("not_a_transfer" as const) };
}

/** Tries an action against its connector's payment files, so that what cannot be sent is never put to a person. */
export async function fileFactsFor(
  gateway: Gateway,
  payingOf: () => Promise<Paying | undefined>,
  connector: string,
): Promise<Facts["file"]> {
  const { connectors, rules } = gateway.peek();
  const bank = connectors.get(connector);
  if (rules < 2 || bank?.type !== "iso20022") return undefined;
  const paying = await payingOf();
  const fitted = paying && (await tryOut(gateway, bank.profile, paying)).fitted;
  return { profile: bank.profile, fault: typeof fitted === "string" ? fitted : undefined };
}

/** What a payment file says differently from the action and the register. */
export interface AsFiled {
  name?: string | undefined;
  address?: string | undefined;
  reference?: string | undefined;
  structured?: StructuredReference["kind"] | undefined;
}

const addressOf = ({ address }: PayeeDetails) =>
  address &&
  [address.street, address.building, address.postCode, address.town, address.region]
    .filter(Boolean)
    .join(" ");

/** Undefined if the bank gets every word as it was signed. */
export async function asFiled(
  gateway: Gateway,
  profile: FileProfile | undefined,
  paying: Paying,
): Promise<AsFiled | undefined> {
  const { transfer, fitted } = await tryOut(gateway, profile, paying);
  if (!transfer || typeof fitted === "string") return undefined;
  const changed = (signed: string | undefined, filed: string | undefined) =>
    signed === filed ? undefined : filed;
  const structured = structuredReferenceOf(fitted.reference, fitted.creditor.account)?.kind;
  const filed = {
    name: changed(transfer.creditor.name, fitted.creditor.name),
    address: changed(addressOf(transfer.creditor), addressOf(fitted.creditor)),
    reference: structured ? fitted.reference : changed(transfer.reference, fitted.reference),
    structured,
  };
  return Object.values(filed).some((text) => text !== undefined) ? filed : undefined;
}
