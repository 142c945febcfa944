import { holdName } from "@/components/intent/wording";
import { GROUPING_NAMES } from "@/components/money/groups-table";
import { Filters, InputFilter, LinkedFilter, SearchFilter, SelectFilter } from "@/components/ui/filters";
import { PeriodFilter } from "@/components/ui/period-filter";
import type { Query } from "@/components/ui/query";
import { STATUS_LOOK } from "@/components/ui/status-badge";
import { UntrustedText } from "@/components/ui/untrusted-text";
import type { SignedIn } from "@/lib/doors/auth/signed-in";
import { payeeName } from "@/lib/features/evidence";
import { personNames } from "@/lib/features/people";
import { FIGURE_NAMES } from "@/lib/features/reports/browser";

const STATUSES = [
  ...(["paid", "play", "open", "stopped", "wrong", "asked"] as const).map((value) => ({
    value,
    label: FIGURE_NAMES[value],
  })),
  ...Object.entries(STATUS_LOOK).map(([value, { label }]) => ({ value, label })),
];
const GROUPINGS = Object.keys(GROUPING_NAMES).map((value) => ({ value, label: `By ${value}` }));
const SORTS = ["Oldest", "Largest", "Smallest", "Riskiest"].map((name) => ({
  value: name.toLowerCase(),
  label: `${name} first`,
}));

export async function IntentFilters({ gateway, query }: Pick<SignedIn, "gateway"> & { query: Query }) {
  const nameOf = await personNames(gateway);
  const { agents, grants, people, operations } = gateway.peek();
  const enrolled = [...agents.values()].filter(({ id, root }) => id === root || id === query.agent);
  const approvers = [...people.values()].filter(
    ({ id, roles }) => roles.includes("approver") || id === query.person,
  );
  const { payee, grant, operation, rule } = query;
  const linked = {
    payee: payee && `Payee: ${await payeeName(gateway, payee)}`,
    grant: grant && `Grant: ${grants.get(grant)?.terms.label ?? grant}`,
    operation: operation && `Operation: ${operations.get(operation)?.at(-1)!.definition.title ?? operation}`,
    rule: rule && `Rule: ${holdName(rule)}`,
  };
  return (
    <Filters>
      <SearchFilter label="Payee, reference or id" />
      <SelectFilter narrow name="status" label="Status" options={STATUSES} />
      <SelectFilter
        narrow
        name="agent"
        label="Agent"
        options={enrolled.map(({ id, name }) => ({ value: id, label: name }))}
      />
      <SelectFilter
        narrow
        name="person"
        label="Voter"
        options={approvers.map(({ id }) => ({ value: id, label: nameOf(id) }))}
      />
      <SelectFilter narrow name="by" label="Grouping" all="Not grouped" options={GROUPINGS} />
      {!query.by && <SelectFilter narrow name="sort" label="Order" all="Newest first" options={SORTS} />}
      <div className="basis-full max-sm:hidden" />
      <PeriodFilter />
      <InputFilter
        name="min"
        label="At least"
        inputMode="decimal"
        placeholder="1,000.00"
        className="sm:max-w-24"
      />
      <InputFilter name="max" label="At most" inputMode="decimal" className="sm:max-w-24" />
      {Object.entries(linked).map(
        ([name, text]) =>
          text && (
            <LinkedFilter key={name} name={name}>
              <UntrustedText text={text} />
            </LinkedFilter>
          ),
      )}
    </Filters>
  );
}
