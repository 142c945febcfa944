import type { Order } from "../adapters/connectors/connector";

const WITHHELD = "[withheld]";

/** Matches an account number in either case and however it is spaced, but not as part of a longer one. */
const patternOf = (identifier: string) =>
  new RegExp(`(?<![a-z\\d])${[...identifier].join("[ -]?")}(?![a-z\\d])`, "gi");

/** A bank often repeats the order in its answer, which the agent reads. So the account that was paid is taken out. */
export function withoutBankDetails<Answer extends { status: string; result?: unknown }>(
  answer: Answer,
  { payee, beneficiary }: Order,
): Answer {
  const account = (payee ?? beneficiary)?.account;
  if (!account || answer.result === undefined) return answer;
  const identifier = account.scheme === "iban" ? account.iban : account.accountNumber;
  const text = JSON.stringify(answer.result);
  // Compiling a pattern costs far more than this test, and most answers hold no account.
  if (!text.replace(/[ -]/g, "").toUpperCase().includes(identifier)) return answer;
  const pattern = patternOf(identifier);
  const result: unknown = JSON.parse(text, (_key, value: unknown) => {
    if (typeof value !== "string" && typeof value !== "number") return value;
    const masked = String(value).replace(pattern, WITHHELD);
    return masked === String(value) ? value : masked;
  });
  return { ...answer, result };
}
