import { ButtonLink } from "@/components/ui/button";
import { Card, Stat } from "@/components/ui/card";
import { queryHref, type Query } from "@/components/ui/query";
import { Tabs } from "@/components/ui/tabs";
import { TextLink } from "@/components/ui/text-link";
import { formatDay } from "@/components/ui/time-format";
import { PERIOD_DAYS, type MoneyView } from "@/lib/features/reports";
import { Amounts, Figures } from "./figures";
import { heldParts } from "./wording";

export const daysIn = (query: Query, usual: number) =>
  PERIOD_DAYS.find((days) => `${days}` === query.days) ?? usual;

export function MoneyCard({ money, query }: { money: MoneyView; query: Query }) {
  const { days, filter, figures, before, held } = money;
  const periods = PERIOD_DAYS.map((length) => ({
    label: `${length} days`,
    href: queryHref({ ...query, days: `${length}` }),
    current: length === days,
  }));
  const heldHref = `/intents${queryHref({ agent: filter.agent, payee: filter.payee, status: "held" })}`;
  return (
    <Card
      title="What happened to the money"
      description={`Proposed from ${formatDay(Date.parse(filter.from))} to today, beside the ${days} days before.`}
      actions={
        <>
          <Tabs label="Period" tabs={periods} />
          <ButtonLink size="sm" className="ml-3" href={`/intents${queryHref(filter)}`}>
            Each intent
          </ButtonLink>
        </>
      }
    >
      <Figures
        {...{ figures, before, filter }}
        open={
          <Stat
            label="Held now"
            note={
              held.count > 0 && (
                <>
                  <TextLink href={heldHref}>{held.count.toLocaleString("en")} in the queue</TextLink>
                  {held.count > held.intents && <span className="block">{heldParts(held)}</span>}
                </>
              )
            }
          >
            <span className="block text-lg">
              <Amounts figure={held} />
            </span>
          </Stat>
        }
      />
    </Card>
  );
}
