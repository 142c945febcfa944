import type { ReactNode } from "react";
import { holdName } from "@/components/intent/wording";
import { queryHref, type Query } from "@/components/ui/query";
import { Table, type Column } from "@/components/ui/table";
import { TextLink } from "@/components/ui/text-link";
import { UntrustedText } from "@/components/ui/untrusted-text";
import type { Group, Grouping } from "@/lib/features/reports";
import { FIGURE_NAMES, shareText } from "@/lib/features/reports/browser";
import { Amounts } from "./figures";

export const GROUPING_NAMES = { agent: "Agent", payee: "Payee", operation: "Operation", rule: "Rule" };

interface GroupsProps {
  by: Grouping;
  groups: Group[];
  /** The view of the list of intents that was grouped. */
  filter: Query;
  /** Leaves out the lesser columns. */
  brief?: boolean;
  empty: ReactNode;
}

export function GroupsTable({ by, groups, filter, brief, empty }: GroupsProps) {
  const hasPlay = groups.some(({ play }) => play.count > 0);
  const hasReal = !hasPlay || groups.some(({ paid }) => paid.count > 0);
  const amounts = (
    name: "paid" | "play" | "open" | "stopped" | "wrong",
    secondary = false,
  ): Column<Group> => ({
    header: FIGURE_NAMES[name],
    numeric: true,
    secondary,
    cell: (group) => <Amounts figure={group[name]} none="–" />,
  });
  const columns: Column<Group>[] = [
    {
      header: GROUPING_NAMES[by],
      cell: ({ key, name }) =>
        key === null ? (
          <span className="text-muted">{name}</span>
        ) : (
          <TextLink
            quiet
            href={`/intents${queryHref({ ...filter, [by]: key, by: undefined, cursor: undefined })}`}
          >
            <UntrustedText text={by === "rule" ? holdName(key) : name} />
          </TextLink>
        ),
    },
    { header: "Intents", numeric: true, secondary: true, cell: ({ count }) => count.toLocaleString("en") },
    {
      header: FIGURE_NAMES.asked,
      numeric: true,
      secondary: true,
      cell: ({ askedShare }) => shareText(askedShare),
    },
    ...(brief ? [] : [amounts("open", true), amounts("wrong", true)]),
    amounts("stopped", true),
    ...(hasPlay ? [amounts("play")] : []),
    ...(hasReal ? [amounts("paid")] : []),
  ];
  return (
    <Table label={`By ${by}`} columns={columns} rows={groups} rowKey={({ key }) => `${key}`} empty={empty} />
  );
}
