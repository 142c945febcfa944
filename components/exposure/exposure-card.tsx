import { Card, Stat } from "@/components/ui/card";
import { queryHref, type Query } from "@/components/ui/query";
import { Table } from "@/components/ui/table";
import { Tabs } from "@/components/ui/tabs";
import { UntrustedText } from "@/components/ui/untrusted-text";
import type { SignedIn } from "@/lib/doors/auth/signed-in";
import { unwrapOrRedirect } from "@/lib/doors/auth/unwrap-or-redirect";
import { periodNamed, readExposure, type Figures, type Outlook } from "@/lib/features/grants";
import type { ExposureScope } from "@/lib/features/grants/browser";
import { AdviceList } from "./advice-list";
import { ExposureChart } from "./exposure-chart";
import { FigureList, HORIZONS } from "./figures";

const PERIODS = { hour: "Hour", day: "Day", week: "Week", month: "30 days" };

const WHO = {
  realm: "all agents together",
  agent: "this agent and its sub-agents",
  grant: "this grant and all derived from it",
};

function NotPriced({ outlook }: { outlook: Outlook }) {
  const countIn = ({ counts }: Figures, name: string) =>
    counts.find(({ operation }) => operation === name)?.count ?? 0;
  return (
    <details className="text-sm">
      <summary className="cursor-pointer py-0.5 text-muted">Actions that are not priced</summary>
      <Table
        label="Most actions that are not priced"
        rows={outlook.month.counts.map(({ operation }) => operation)}
        rowKey={(operation) => operation}
        columns={[
          { header: "Operation", cell: (operation) => operation },
          ...HORIZONS.map(([horizon, header]) => ({
            header,
            numeric: true,
            cell: (operation: string) => countIn(outlook[horizon], operation).toLocaleString("en"),
          })),
        ]}
      />
    </details>
  );
}

export async function ExposureCard({
  gateway,
  caller,
  scope,
  query,
}: SignedIn & { scope: ExposureScope; /** Without it there is no chart. */ query?: Query }) {
  const period = periodNamed(query?.period);
  const { outlook, curves, advice, passed } = unwrapOrRedirect(
    await readExposure(gateway, caller, scope, period),
  );
  return (
    <Card
      title="Worst-case unattended loss"
      description={`The most that ${WHO[scope.of]} can commit with no person’s approval. Rules and freezes can only lower it.`}
    >
      <div className="grid gap-4 sm:grid-cols-3">
        {HORIZONS.map(([horizon, label]) => (
          <Stat key={horizon} label={label}>
            <FigureList figures={outlook[horizon]} />
          </Stat>
        ))}
      </div>
      {advice.length > 0 && <AdviceList advice={advice} />}
      {outlook.month.counts.length > 0 && <NotPriced outlook={outlook} />}
      {passed.map(({ connector, tools, callsPerMinute }) => (
        <p key={connector} className="text-sm wrap-anywhere text-muted">
          Not priced: up to {callsPerMinute.toLocaleString("en")} calls a minute pass through to {connector} (
          <UntrustedText text={tools.join(", ")} />
          ).
        </p>
      ))}
      {query && outlook.month.amounts.length > 0 && (
        <>
          <Tabs
            label="Period of the chart"
            tabs={Object.entries(PERIODS).map(([name, label]) => ({
              label,
              href: queryHref({ ...query, period: name }),
              current: name === period,
            }))}
          />
          <ExposureChart key={period} scope={scope} period={period} curves={curves} />
        </>
      )}
    </Card>
  );
}
