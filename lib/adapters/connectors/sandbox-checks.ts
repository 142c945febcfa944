import { diffChars } from "diff";
import { accountKey, type PayeeDetails } from "../../kernel/catalogue/bank-account";
import { foldText } from "../../kernel/catalogue/sealed-action";
import { lookUps } from "../store/look-ups";
import type { Store } from "../store/store";
import type { PayeeCheck } from "./connector";

/** The sandbox's screening list. Every name on it is invented. */
const SANDBOX_LISTED = ["Embargoed Example Trading", "Sanctioned Sample Holdings", "Blocked Placeholder"];

const LEGAL_FORM = /^(AG|BV|CO|GMBH|INC|KG|LIMITED|LLC|LLP|LTD|NV|PLC|SA|SARL|SE|UAB)$/;
/** Letters added or dropped. A wrong letter is one of each. */
const MAX_TYPING_EDITS = 3;

const wordsOf = (name: string) =>
  name
    .split(/[\s-]+/)
    .map(foldText)
    .filter(Boolean);
const coreOf = (name: string) => wordsOf(name).filter((word) => !LEGAL_FORM.test(word));

/** Case, accents, punctuation and word order never matter. A slip, a legal form or a dropped word is close. */
export function compareNames(
  given: string,
  holder: string,
): Exclude<PayeeCheck["nameCheck"], "not_possible"> {
  const sorted = (name: string) => wordsOf(name).sort().join();
  if (foldText(given) === foldText(holder) || sorted(given) === sorted(holder)) return "match";
  const [shorter, longer] = [coreOf(given), coreOf(holder)].sort(
    (left, right) => left.length - right.length,
  ) as [string[], string[]];
  const isPart =
    shorter.length >= Math.min(2, longer.length) && shorter.every((word) => longer.includes(word));
  const maxEditLength = Math.min(MAX_TYPING_EDITS, Math.floor(shorter.join("").length / 3));
  return isPart || diffChars(shorter.join(""), longer.join(""), { maxEditLength })
    ? "close_match"
    : "no_match";
}

/** Tells the sandbox bank who holds accounts at other banks. It cannot check the name on any other. */
export async function setHolders(store: Store, realm: string, holders: PayeeDetails[]): Promise<void> {
  const data = holders.map(({ name, account }) => ({ realm, account: accountKey(account), name }));
  await store.write(({ db }) => db.sandboxHolder.createMany({ data }));
}

/** Both the given name and the holder's own are screened. */
export function sandboxChecks(store: Store, realm: string) {
  const holderOf = lookUps(store, realm, { table: "SandboxHolder", key: "account", value: "name" });
  return async (payee: PayeeDetails): Promise<PayeeCheck> => {
    const holder = await holderOf(accountKey(payee.account));
    const names = holder ? [payee.name, holder] : [payee.name];
    const hit = names.some((name) =>
      SANDBOX_LISTED.some((listed) => compareNames(name, listed) !== "no_match"),
    );
    return {
      nameCheck: holder ? compareNames(payee.name, holder) : "not_possible",
      screening: hit ? "hit" : "clear",
    };
  };
}
