import type { Gateway } from "../../../engine/gateway";
import { profileIn } from "../../../formats/entries/profile-schemas";
import { accountKey, ibanSchema, type PayeeDetails } from "../../../kernel/catalogue/bank-account";
import { foldText } from "../../../kernel/catalogue/sealed-action";
import { tagSchema } from "../../../kernel/crypto/tag";
import type { Payee } from "../../../kernel/state";
import { seesPayee, type Provider } from "./provider";

const STAND_IN = "account:";

/** What a plan gets in place of a registered IBAN. It matches as the IBAN would, and tells nothing of it. */
export const standInFor = ({ account }: Payee) => STAND_IN + account;

/** The tag that the register holds for this IBAN, however it is spaced, or its stand-in. Undefined if it is neither. */
export async function accountTagOf(gateway: Gateway, typed: string): Promise<string | undefined> {
  if (typed.startsWith(STAND_IN)) return tagSchema.safeParse(typed.slice(STAND_IN.length)).data;
  const iban = ibanSchema.safeParse(typed).data;
  return iban && (await gateway.sealer()).tag(accountKey({ scheme: "iban", iban }));
}

export async function detailsOf(gateway: Gateway, payee: string | null): Promise<PayeeDetails | undefined> {
  const digest = gateway.peek().payees.get(payee ?? "")?.details;
  const content = digest && (await gateway.profile(digest));
  return content ? profileIn<"payee">(content) : undefined;
}

async function idsNamed({ store, id: realm }: Gateway, name: string): Promise<string[]> {
  const folded = foldText(name);
  const rows = folded ? await store.db.profile.findMany({ where: { realm, folded } }) : [];
  return rows.filter(({ kind, current }) => kind === "payee" && current).map(({ id }) => id);
}

/** Every payee that has ever had this account. */
async function idsHolding({ store, id: realm }: Gateway, account: string): Promise<string[]> {
  const rows = await store.db.payeeVersion.findMany({ where: { realm, account }, select: { payee: true } });
  return [...new Set(rows.map(({ payee }) => payee))];
}

/** Matches exactly or not at all: a near miss, or two payees that fit, is how an impostor would get paid. */
export const matchPayee: Provider<{ name?: string; iban?: string }> = async ({ name, iban }, reading) => {
  const { gateway } = reading;
  if (name === undefined && iban === undefined) return null;
  const tag = iban === undefined ? undefined : await accountTagOf(gateway, iban);
  const ids = await (name === undefined ? idsHolding(gateway, tag ?? "") : idsNamed(gateway, name));
  const { payees } = gateway.peek();
  const matches = ids
    .map((id) => payees.get(id))
    .filter((payee) => (iban === undefined || payee?.account === tag) && seesPayee(reading, payee));
  return matches.length === 1 ? matches[0]!.id : null;
};
