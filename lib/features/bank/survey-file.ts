import { createHash } from "node:crypto";
import type { Gateway } from "../../engine/gateway";
import { profileIn } from "../../formats/entries/profile-schemas";
import { quoted, type Bytes } from "../../formats/file-problems";
import type { WrittenAccount } from "../../formats/iso20022/fields";
import { readMessage } from "../../formats/iso20022/read-message";
import { namesAccount } from "../../formats/iso20022/written-account";
import { syntaxOf } from "../../formats/syntax";
import { refuse, type ExplainedReason } from "../../kernel/refusal";

/** A file that can be read more than once. */
export interface StoredFile {
  name: string;
  size: number;
  open(): Bytes;
}

export const unreadable = (problems: ExplainedReason[]) =>
  refuse(
    "invalid",
    problems[0]!.code,
    problems
      .slice(0, 10)
      .map(({ message }) => message)
      .join("\n"),
  );

const notFromBank = (what: string) =>
  refuse("invalid", "wrong_format", `This is ${what}, not a camt.053, camt.054 or pain.002 file from a bank`);

/** Finds the realm's account that a file names. A bare number that fits two accounts names neither. */
export async function accountFinder(
  gateway: Gateway,
): Promise<(written: WrittenAccount) => string | undefined> {
  const accounts = [];
  for (const { id, details } of await gateway.read((state) => [...state.accounts.values()]))
    accounts.push({ id, ...profileIn<"account">((await gateway.profile(details))!) });
  const registered = accounts;
  const found = new WeakMap<WrittenAccount, string | undefined>();
  return (written) => {
    if (!found.has(written)) {
      const named = registered.filter(({ account }) => namesAccount(written, account));
      found.set(written, named.length === 1 ? named[0]!.id : undefined);
    }
    return found.get(written);
  };
}

/** Reads a file through without acting on it, so that a damaged one changes nothing. */
export async function surveyFile(gateway: Gateway, file: StoredFile, onProgress: (fraction: number) => void) {
  const syntax = await syntaxOf(file.open(), file.size);
  if (syntax !== "xml")
    return syntax === "csv" ? notFromBank(file.size ? "plain text" : "empty") : unreadable([syntax]);
  const accountOf = await accountFinder(gateway);
  const hash = createHash("sha256");
  const strangers = new Set<string>();
  const statements = { own: 0, passedOver: 0 };

  async function* hashed() {
    for await (const piece of file.open()) yield (hash.update(piece), piece);
  }
  const { kind, problems, warnings } = await readMessage(hashed(), (records, bytesRead) => {
    for (const record of records) {
      if (record.type !== "statement") continue;
      const { account } = record.statement;
      statements[accountOf(account) ? "own" : "passedOver"]++;
      if (!accountOf(account) && strangers.size < 20)
        strangers.add(quoted(account.iban ?? account.number ?? ""));
    }
    onProgress(bytesRead / file.size);
  });
  if (kind === "pain.001") return notFromBank("a pain.001 payment run");
  if (problems.length > 0) return unreadable(problems);
  const unknown = `No single account of this realm has the number ${[...strangers].join(" or ")}`;
  if (strangers.size > 0 && statements.own === 0)
    return refuse("invalid", "account_unknown", `${unknown}. Register the account first`);
  const skipped = strangers.size > 0 ? [`${unknown}, so its entries were passed over`] : [];
  return {
    digest: hash.digest("hex"),
    format: kind!,
    accountOf,
    passedOver: statements.passedOver,
    warnings: [...skipped, ...warnings.map(({ message }) => message)],
  };
}
