import { decimalsOf } from "../kernel/money/money";

/** Drops separators only where they can be nothing but thousands. Anything else is left to be refused. */
export function ungrouped(typed: string, currency = ""): string {
  const text = typed.trim();
  if (decimalsOf(currency) === 3 && /^\d+,\d{3}$/.test(text)) return text;
  return /^[1-9]\d{0,2}([,\s]\d{3})+(\.\d+)?$/.test(text) ? text.replace(/[,\s]/g, "") : text;
}

/**
 * An amount as people type it or paste it from a page, such as `1,250.00 eur` or `EUR 1250`, in the form
 * that `parseMoney` reads. `currency` is for one that names none.
 */
export function typedMoney(typed: string, currency = ""): string {
  const text = typed.trim();
  const named = /^[a-z]{3}|[a-z]{3}$/i.exec(text)?.[0];
  const code = named?.toUpperCase() ?? currency;
  return `${ungrouped(text.replace(named ?? "", ""), code)} ${code}`.trim();
}
