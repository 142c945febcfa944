import { clsx } from "clsx";
import type { ReactNode } from "react";
import { Stat } from "@/components/ui/card";
import { Money } from "@/components/ui/money";
import { queryHref, type Query } from "@/components/ui/query";
import { TextLink } from "@/components/ui/text-link";
import { counted } from "@/components/ui/time-format";
import type { Figure, MoneyFigures } from "@/lib/features/reports";
import { FIGURE_NAMES, figureText, shareText } from "@/lib/features/reports/browser";
import { displayMoney } from "@/lib/kernel/money/display";

/** A line for each currency. */
export function Amounts({ figure: { count, totals }, none = "None" }: { figure: Figure; none?: string }) {
  if (count === 0) return <span className="font-normal text-muted">{none}</span>;
  if (totals.length === 0) return count.toLocaleString("en");
  return totals.map((total) => <Money key={total} amount={total} className="block" />);
}

const briefly = ({ count, totals }: Figure) =>
  totals.map(displayMoney).join(", ") || (count ? `${count}` : "none");

interface FiguresProps {
  figures: MoneyFigures;
  /** Of the period before. */
  before?: MoneyFigures;
  /** The view of the list of intents that the figures add up. */
  filter: Query;
  /** Takes the place of what is still open. */
  open?: ReactNode;
}

/** Real money comes first. Play money takes its place only where there is no other. */
export function Figures({ figures, before, filter, open }: FiguresProps) {
  const isPlay =
    figures.paid.count + (before?.paid.count ?? 0) === 0 &&
    figures.play.count + (before?.play.count ?? 0) > 0;

  function note(name: keyof typeof FIGURE_NAMES, earlier = before && briefly(before[name])) {
    const { count } = figures[name];
    return (
      <>
        {count > 0 && (
          <TextLink
            href={`/intents${queryHref({ ...filter, status: name, by: undefined, cursor: undefined })}`}
          >
            {counted(count, name === "paid" || name === "play" ? "payment" : "intent")}
            <span className="sr-only">: {FIGURE_NAMES[name]}</span>
          </TextLink>
        )}
        {name === "paid" && figures.play.count > 0 && (
          <span className="block">And in play money, {figureText(figures.play)}</span>
        )}
        {earlier && <span className="block">Before: {earlier}</span>}
      </>
    );
  }

  const stat = (name: "paid" | "play" | "open" | "stopped" | "wrong") => (
    <Stat label={FIGURE_NAMES[name]} note={note(name)}>
      <span className={clsx("block text-lg", name === "wrong" && "text-bad")}>
        <Amounts figure={figures[name]} />
      </span>
    </Stat>
  );
  return (
    <div className="grid grid-cols-[repeat(auto-fit,minmax(8.5rem,1fr))] gap-4">
      {stat(isPlay ? "play" : "paid")}
      {open ?? stat("open")}
      {stat("stopped")}
      {stat("wrong")}
      <Stat
        label={FIGURE_NAMES.asked}
        note={note("asked", before && shareText(before.askedShare).toLowerCase())}
      >
        <span className="block text-lg">{shareText(figures.askedShare)}</span>
      </Stat>
    </div>
  );
}
