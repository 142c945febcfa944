import { holdName } from "@/components/intent/wording";
import { Filters, SearchFilter, SelectFilter } from "@/components/ui/filters";
import { queryHref, type Query } from "@/components/ui/query";
import { Tabs } from "@/components/ui/tabs";
import type { Queue } from "@/lib/features/queue";
import { HIGH_RISK } from "@/lib/features/queue/browser";

const RISKS = [
  { value: "alarms", label: "With warnings" },
  { value: "high", label: `Risk ${HIGH_RISK} or more` },
  { value: "low", label: "Ordinary" },
];

const SORTS = [
  { value: "risk", label: "Riskiest first" },
  { value: "amount", label: "Largest first" },
];

export function QueueFilters({ filter, queue: { counts, agents, holds } }: { filter: Query; queue: Queue }) {
  const tab = (show: string | undefined, label: string, count: number) => ({
    ...{ label, count, current: (filter.show === "all") === (show === "all") },
    href: queryHref({ ...filter, show, cursor: undefined }),
  });
  // A choice stays on offer after the last row that has it is decided, or the filter would seem to be off.
  const agentNames = new Map([
    [filter.agent, filter.agent],
    ...agents.map(({ id, name }) => [id, name] as const),
  ]);
  return (
    <div className="flex flex-wrap items-end justify-between gap-x-6 gap-y-3">
      <Tabs
        label="Whose"
        tabs={[
          tab(undefined, "Mine to approve", counts.mine),
          tab("all", "All held", counts.all),
          { label: "Scheduled", href: "/intents?status=scheduled", current: false },
        ]}
      />
      <Filters>
        <SearchFilter label="Search payees" />
        <SelectFilter name="risk" label="Risk" options={RISKS} />
        <SelectFilter
          name="hold"
          label="Hold"
          options={[...new Set([...holds, filter.hold])].flatMap((value) =>
            value ? { value, label: holdName(value) } : [],
          )}
        />
        <SelectFilter
          name="agent"
          label="Agent"
          options={[...agentNames].flatMap(([value, label]) => (value ? { value, label: label! } : []))}
        />
        <SelectFilter name="sort" label="Order" all="Soonest first" options={SORTS} />
      </Filters>
    </div>
  );
}
