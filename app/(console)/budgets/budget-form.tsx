"use client";

import { useState } from "react";
import { ShiftTable } from "@/components/exposure/shift-table";
import { draftPlainChange } from "@/components/signing/actions";
import { useChange } from "@/components/signing/use-change";
import { Card } from "@/components/ui/card";
import { Fieldset, SelectField, TextField } from "@/components/ui/field";
import { Form, FormRefusal, SubmitButton } from "@/components/ui/form";
import { RestoredNotice, useKeptState } from "@/components/ui/kept-state";
import type { Grantable, Named } from "@/lib/features/grants";
import { ALL_CURRENCIES } from "@/lib/kernel/money/money";
import { isRefusal, refuse } from "@/lib/kernel/refusal";
import { typedWindows } from "../grants/form/draft";
import { LossPreview } from "../grants/form/loss-preview";
import { KINDS } from "../grants/form/permission-editor";
import { ScopePicker } from "../grants/form/scope-picker";
import { WindowsEditor } from "../grants/form/windows-editor";
import { previewBudget } from "./actions";
import type { BudgetDraft } from "./templates";
import { Unrated } from "./unrated";

interface BudgetFormProps {
  initial: BudgetDraft;
  /** The version that is being edited. A new budget has none, and may not take one of the `taken` ids. */
  version?: number;
  taken?: string[];
  agents: Named[];
  operations: Grantable[];
}

function changeOf({ id, agents, operations, currency, limits, unattended }: BudgetDraft) {
  return {
    kind: "budget.set",
    id: id.trim(),
    agents: agents === "any" ? undefined : agents,
    operations: operations === "any" ? undefined : operations,
    limits: typedWindows(limits, currency),
    unattended: typedWindows(unattended, currency),
  };
}

export function BudgetForm({ initial, taken = [], agents, operations, ...props }: BudgetFormProps) {
  const propose = useChange();
  const [version] = useState(props.version);
  const [draft, setDraft, kept] = useKeptState(`budget ${JSON.stringify([version, initial])}`, initial);
  const set = (part: Partial<BudgetDraft>) => setDraft({ ...draft, ...part });
  const covered = operations.filter(({ name, priced }) =>
    draft.operations === "any" ? priced : draft.operations.includes(name),
  );
  const keys = [...new Set(covered.flatMap((operation) => operation.keys))];
  const change = changeOf(draft);

  async function submit() {
    if (taken.includes(change.id))
      return refuse("conflict", "already_exists", "There is already a budget of this name", "id");
    const signed = await propose(await draftPlainChange(change, version));
    return isRefusal(signed) ? signed : kept.forget();
  }

  return (
    <Form
      submit={submit}
      placesRefusal
      isKept
      className="grid items-start gap-5 xl:grid-cols-[minmax(0,1fr)_24rem]"
    >
      <div key={String(kept.isRestored)} className="min-w-0 space-y-5">
        <RestoredNotice {...kept} />
        <Card title="What it covers">
          <div className="grid gap-x-6 gap-y-4 sm:grid-cols-2">
            <TextField
              name="id"
              label="Name"
              hint="Lower-case letters, digits and hyphens. Agents see it."
              required
              readOnly={version !== undefined}
              value={draft.id}
              onChange={({ target }) => set({ id: target.value })}
            />
            <SelectField
              label="Currency"
              hint="Other currencies count at the realm’s rates."
              options={ALL_CURRENCIES}
              value={draft.currency}
              onChange={({ target }) => set({ currency: target.value })}
            />
            <ScopePicker
              any
              label="Agents"
              name="agents"
              options={agents}
              value={draft.agents}
              onChange={(next) => set({ agents: next })}
            />
            <ScopePicker
              any
              label="Operations"
              name="operations"
              options={operations.map(({ name, title }) => ({ value: name, label: title }))}
              value={draft.operations}
              onChange={(next) => set({ operations: next })}
            />
          </div>
        </Card>
        <Card title="Windows">
          {(["unattended", "limits"] as const).map((kind) => (
            <Fieldset key={kind} label={KINDS[kind].label}>
              <div className="space-y-2">
                <p className="text-sm text-muted">{KINDS[kind].meaning}</p>
                <WindowsEditor
                  name={kind}
                  currency={draft.currency}
                  keys={keys}
                  value={draft[kind]}
                  onChange={(next) => set({ [kind]: next })}
                />
              </div>
            </Fieldset>
          ))}
        </Card>
      </div>
      <Card
        title="Worst-case unattended loss"
        description="Before and after this change."
        className="xl:sticky xl:top-5"
      >
        <LossPreview
          change={change.id ? change : undefined}
          load={previewBudget}
          hasHistory
          prompt="Name the budget to see the figures."
        >
          {({ realm, unrated }) => (
            <>
              <ShiftTable label="The whole realm" shift={realm} />
              <Unrated currencies={unrated} />
            </>
          )}
        </LossPreview>
        <SubmitButton className="w-full">Sign and propose</SubmitButton>
        <FormRefusal />
      </Card>
    </Form>
  );
}
