import { displayMoney } from "../../kernel/money/display";
import type { Figure, MoneyFigures } from "./figures";

export const FIGURE_NAMES = {
  paid: "Paid",
  play: "Paid in play money",
  open: "Still open",
  stopped: "Stopped",
  wrong: "Went wrong",
  asked: "Needed a person",
};

/** Never 0% of some, nor 100% of less than all. */
export function shareText(share: number | undefined): string {
  if (share === undefined) return "None";
  if (share > 0 && share < 0.01) return "under 1%";
  return share > 0.99 && share < 1 ? "over 99%" : `${Math.round(share * 100)}%`;
}

export function figureText({ count, totals }: Figure): string {
  if (count === 0) return "none";
  const intents = `${count.toLocaleString("en")} ${count === 1 ? "intent" : "intents"}`;
  return totals.length > 0 ? `${totals.map(displayMoney).join(" and ")} in ${intents}` : intents;
}

/** A line for each figure, for a terminal or a message. */
export function figureLines(figures: MoneyFigures, before?: MoneyFigures): string[] {
  const names = Object.keys(FIGURE_NAMES) as (keyof typeof FIGURE_NAMES)[];
  const text = (of: MoneyFigures, name: (typeof names)[number]) =>
    name === "asked" && of.asked.count > 0
      ? `${shareText(of.askedShare)}, ${figureText(of.asked)}`
      : figureText(of[name]);
  return names
    .filter((name) => name !== "play" || figures.play.count > 0 || before?.play.count)
    .map(
      (name) =>
        `${FIGURE_NAMES[name]}: ${text(figures, name)}${before ? ` (before: ${text(before, name)})` : ""}`,
    );
}
