import { hash } from "node:crypto";
import { attachProfile } from "../../features/changes/drafts";
import { profileIn } from "../../formats/entries/profile-schemas";
import { orThrow } from "../../kernel/refusal";
import type { Cast } from "../cast";
import { addAccount, sampleAccount, setPayees, type NewPayee } from "../set-up";
import type { Holder } from "./config";
import { isSame } from "./match-catalogue";
import type { ConfigFile } from "./read-config";

/** One that gives no number gets a lasting one at a bank that does not exist. */
function detailsOf(id: string, { name, iban, account }: Holder) {
  const given = account ?? (iban === undefined ? undefined : { scheme: "iban" as const, iban });
  return { name, account: given ?? sampleAccount(hash("sha256", id, "buffer").readUInt32BE()) };
}

/** Brings the realm's accounts and payees into line with the file. Those added in the console stay. */
export async function matchRegister(cast: Cast, { accounts, payees }: ConfigFile, formerPayees: string[]) {
  const { gateway } = cast;
  const held = async (digest: string | undefined) => {
    const content = digest && (await gateway.profile(digest));
    return content ? profileIn<"payee">(content) : undefined;
  };

  for (const [id, account] of Object.entries(accounts)) {
    const [before, details] = [gateway.peek().accounts.get(id), detailsOf(id, account)];
    if (!before) await addAccount(cast, id, details, account.balance);
    else if (!isSame(await held(before.details), details)) {
      const attachment = orThrow(attachProfile(gateway.crypto, "account", details));
      const { currency } = before;
      orThrow(
        await cast.change({ kind: "account.set", id, details: attachment.digest, currency }, [attachment]),
      );
    }
  }

  const changed: NewPayee[] = [];
  for (const [id, payee] of Object.entries(payees)) {
    const [before, details] = [gateway.peek().payees.get(id), detailsOf(id, payee)];
    const same =
      before &&
      !before.blocked &&
      isSame(before.groups, payee.groups) &&
      isSame(await held(before.details), details);
    if (!same) changed.push({ id, groups: payee.groups, ...details });
  }
  for (const id of formerPayees.filter((former) => !Object.hasOwn(payees, former))) {
    const details = await held(gateway.peek().payees.get(id)?.details);
    if (details) changed.push({ id, ...details, blocked: true });
  }
  if (changed.length > 0) await setPayees(cast, changed);
}
