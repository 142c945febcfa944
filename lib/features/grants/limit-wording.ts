import type { Limit, LimitWindow } from "../../kernel/grants/terms";
import { displayMoney } from "../../kernel/money/display";
import { describeKey, describeSeconds } from "../intents/browser";

export const windowText = (seconds: number | undefined) =>
  seconds === undefined ? "in its lifetime" : `in any ${describeSeconds(seconds)}`;

export function windowLine({ seconds, count, total, per }: LimitWindow, currency?: string): string {
  const caps = [
    total && displayMoney(total),
    count &&
      `${count.toLocaleString("en")} action${count === 1 ? "" : "s"}${total || !currency ? "" : ` (${currency})`}`,
  ];
  return `${caps.filter(Boolean).join(" and ")} ${per ? `${describeKey(per)} ` : ""}${windowText(seconds)}`;
}

export function limitText({ currency, each, windows }: Limit): string {
  const lines = windows.map((window) => windowLine(window, currency));
  if (each) lines.unshift(`${displayMoney(each)} each`);
  return lines.join("\n") || `No limit${currency ? ` in ${currency}` : ""}`;
}
