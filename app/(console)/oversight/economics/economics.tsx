"use client";

import { useState } from "react";
import { Button } from "@/components/ui/button";
import { Card } from "@/components/ui/card";
import { EmptyState } from "@/components/ui/empty-state";
import { SelectField, TextField } from "@/components/ui/field";
import { Notice } from "@/components/ui/notice";
import type { Query } from "@/components/ui/query";
import type { Measurements } from "@/lib/features/oversight";
import {
  breakEvenRules,
  faultOfFigure,
  FIGURE_FIELDS,
  HARM_FIELDS,
  readCosts,
  RISK_BANDS,
  type Estimate,
  type FigureField,
} from "@/lib/features/oversight/browser";
import { formatInterval, formatPercent } from "../figures";
import { CheapestChart } from "./cheapest-chart";
import { DraftedRules, type InForce } from "./drafted-rules";

interface EconomicsProps extends Pick<Measurements, "panels" | "harm"> {
  initial: Query;
  currencies: string[];
  groups: string[];
  inForce: InForce;
}

/** Invented, to show how the page works. */
const EXAMPLE: Record<FigureField, string> = {
  panelCost: "0.05",
  personCost: "6",
  panelMiss: "10",
  panelFalseAlarm: "10",
  personMiss: "3",
  lossShare: "70",
  harmLow: "0.05",
  harmMedium: "0.5",
  harmHigh: "5",
};

const chosen = (choice: string | undefined, among: string[]) =>
  among.find((each) => each === choice) ?? among[0]!;

export function Economics({ initial, panels, harm, currencies, groups, inForce }: EconomicsProps) {
  const [query, setQuery] = useState(initial);
  function set(changes: Query) {
    const next = { ...query, ...changes };
    setQuery(next);
    history.replaceState(null, "", `?${new URLSearchParams(next as Record<string, string>)}`);
  }
  const panel = panels.find(({ id }) => id === query.panel) ?? panels[0]!;
  const [currency, group] = [chosen(query.currency, currencies), chosen(query.group, groups)];
  const measured: Partial<Record<FigureField, Estimate>> = {
    panelMiss: panel.miss,
    panelFalseAlarm: panel.falseAlarm,
    ...Object.fromEntries(HARM_FIELDS.map((field, position) => [field, harm[position]])),
  };
  // A rate that was measured as zero is only known to be small, and zero would make every further check look useless.
  const suggested = (estimate?: Estimate) =>
    estimate ? String(Number(((estimate.value || estimate.high) * 100).toFixed(3))) : "";
  const typed = Object.fromEntries(
    FIGURE_FIELDS.map((field) => [field, query[field] ?? suggested(measured[field])]),
  ) as Record<FigureField, string>;
  const read = readCosts(typed, currency);
  const empty = FIGURE_FIELDS.filter((field) => typed[field] === "");

  function figure(field: FigureField, label: string) {
    const estimate = measured[field];
    const unmeasured = field in measured ? "Not enough data. Give your own estimate." : undefined;
    return (
      <TextField
        key={field}
        label={label}
        inputMode="decimal"
        value={typed[field]}
        error={typed[field] === "" ? undefined : faultOfFigure(field, typed[field])}
        hint={
          estimate ? `Measured: ${formatPercent(estimate.value)} (${formatInterval(estimate)})` : unmeasured
        }
        onChange={({ target }) => set({ [field]: target.value })}
      />
    );
  }

  return (
    <>
      {panel.simulated && (
        <Notice tone="warn">
          This panel has simulated reviewers, so its measured rates say nothing about any real model.
        </Notice>
      )}
      <Card
        title="Costs and rates"
        description="For each intent, the cheapest option has the least sum of its own cost and the loss that it lets through. The figures stay in this page’s address."
        actions={
          empty.length > 0 && (
            <Button
              size="sm"
              onClick={() => set(Object.fromEntries(empty.map((field) => [field, EXAMPLE[field]])))}
            >
              Fill the gaps with invented figures
            </Button>
          )
        }
      >
        <div className="grid gap-x-4 gap-y-3 sm:grid-cols-3">
          <SelectField
            label="Panel"
            options={panels.map(({ id, name }) => ({ value: id, label: name }))}
            value={panel.id}
            onChange={({ target }) => set({ panel: target.value })}
          />
          <SelectField
            label="Approvers"
            options={groups}
            value={group}
            onChange={({ target }) => set({ group: target.value })}
          />
          <SelectField
            label="Currency"
            options={currencies}
            value={currency}
            onChange={({ target }) => set({ currency: target.value })}
          />
          {figure("panelCost", `Cost of a panel’s review (${currency})`)}
          {figure("panelMiss", "Harmful intents that it passes (%)")}
          {figure("panelFalseAlarm", "Harmless intents that it stops (%)")}
          {figure("personCost", `Cost of a person’s decision (${currency})`)}
          {figure("personMiss", "Harmful intents that they approve (%)")}
          {figure("lossShare", "Share of a loss never recovered (%)")}
          {RISK_BANDS.map(({ from, to }, position) =>
            figure(HARM_FIELDS[position]!, `Harmful at risk ${from} to ${to} (%)`),
          )}
        </div>
      </Card>
      {read ? (
        <>
          <CheapestChart {...read} currency={currency} />
          <DraftedRules
            rules={breakEvenRules(read.costs, read.bands, { currency, panel: panel.id, group })}
            {...{ currency, inForce }}
          />
        </>
      ) : (
        <Card flush>
          <EmptyState title="Give every figure to see the break-even points" />
        </Card>
      )}
    </>
  );
}
