import { counted } from "@/components/ui/time-format";
import { SHIFTS, type BackTest, type Tally } from "@/lib/features/policy/browser";
import { displayMoney } from "@/lib/kernel/money/display";

const NOUNS = { freed: "fewer hold", held: "more hold", admitted: "fewer denial", denied: "more denial" };

export const worthOf = ({ totals }: Tally) => totals.map(displayMoney).join(" and ");

const worth = (tally: Tally) => (tally.totals.length > 0 ? `, worth ${worthOf(tally)}` : "");

/** How many more or fewer intents would have been held or denied. */
export function HoldShifts({ shifts }: Pick<BackTest, "shifts">) {
  const moved = SHIFTS.filter((shift) => shifts[shift].count > 0);
  if (moved.length === 0) return <p className="text-sm text-muted">The same intents are held and denied.</p>;
  return (
    <ul aria-label="Holds and denials" className="space-y-1 text-sm">
      {moved.map((shift) => {
        const { rejected, ...all } = shifts[shift];
        return (
          <li key={shift}>
            <span className="font-semibold">{counted(all.count, NOUNS[shift])}</span>
            {worth(all)}.{" "}
            {rejected.count > 0 ? (
              <span className={shift === "freed" ? "font-medium text-bad" : undefined}>
                People rejected {rejected.count.toLocaleString("en")} of these{worth(rejected)}.
              </span>
            ) : (
              shift === "freed" && "People rejected none of these."
            )}
          </li>
        );
      })}
    </ul>
  );
}
