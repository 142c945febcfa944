"use client";

import { useState } from "react";
import { Checkbox } from "@/components/ui/field";
import { Table, type Column } from "@/components/ui/table";
import type { OutcomeRow } from "@/lib/features/bank";
import { OUTCOME_COLUMNS } from "../outcome-columns";
import { Resolve } from "./resolve";

/** Ticks are kept by id, so a row that arrives when the page refreshes is never ticked unseen. */
export function UnknownTable({ rows, mayResolve }: { rows: OutcomeRow[]; mayResolve: boolean }) {
  const [ticked, setTicked] = useState<ReadonlySet<string>>(new Set());
  const all = rows.map(({ intent }) => intent);
  const chosen = all.filter((intent) => ticked.has(intent));

  const tick: Column<OutcomeRow> = {
    header: "Tick",
    cell: ({ intent, title, reference, amount }) => (
      <input
        type="checkbox"
        className="size-4"
        aria-label={`Tick ${[title, reference, amount].filter(Boolean).join(", ")}`}
        checked={ticked.has(intent)}
        onChange={({ target }) =>
          setTicked(
            new Set(target.checked ? [...chosen, intent] : chosen.filter((other) => other !== intent)),
          )
        }
      />
    ),
  };

  return (
    <>
      {mayResolve && (
        <div className="flex items-center justify-between gap-3 border-b px-4 py-2">
          <Checkbox
            name="all"
            label={`Tick all ${rows.length} on this page`}
            checked={chosen.length === rows.length}
            onChange={({ target }) => setTicked(new Set(target.checked ? all : []))}
          />
          <Resolve intents={chosen} />
        </div>
      )}
      <Table
        label="Unknown outcomes"
        rows={rows}
        rowKey={({ intent }) => intent}
        columns={mayResolve ? [tick, ...OUTCOME_COLUMNS] : OUTCOME_COLUMNS}
      />
    </>
  );
}
