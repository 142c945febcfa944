"use client";

import { Plus } from "lucide-react";
import { Button } from "@/components/ui/button";
import { Card } from "@/components/ui/card";
import { Select } from "@/components/ui/control";
import { Checkbox, Fieldset } from "@/components/ui/field";
import { ALL_CURRENCIES } from "@/lib/kernel/money/money";
import { permissionDraft, type LimitDraft, type PermissionDraft } from "./draft";
import { LimitEditor } from "./limit-editor";
import type { Offer } from "./offer";
import { PayeePicker } from "./payee-picker";
import { ScopePicker } from "./scope-picker";
import { NEW_WINDOW } from "./windows-editor";

interface PermissionEditorProps {
  name: string;
  offer: Offer;
  value: PermissionDraft;
  onChange: (value: PermissionDraft) => void;
  onRemove: () => void;
}

export const KINDS = {
  limits: {
    label: "Hard limits",
    meaning: "Beyond these an action is denied, whoever approves.",
    none: "With no hard limit here, every action is denied.",
  },
  unattended: {
    label: "Unattended limits",
    meaning: "Beyond these an action waits for a person.",
    none: "With no unattended limit, every action waits for a person.",
  },
};

function Limits({
  kind,
  name,
  offer,
  value,
  onChange,
}: Omit<PermissionEditorProps, "onRemove"> & { kind: keyof typeof KINDS }) {
  const limits = value[kind];
  const { label, meaning, none } = KINDS[kind];
  const set = (next: LimitDraft[]) => onChange({ ...value, [kind]: next });
  const addable = offer.currencies[kind].filter(
    (currency) => !limits.some((limit) => limit.currency === currency),
  );
  const blank = (currency: string | undefined): LimitDraft =>
    permissionDraft(offer.initial)[kind].find((limit) => limit.currency === currency) ?? {
      currency,
      each: "",
      windows: [NEW_WINDOW],
    };
  return (
    <Fieldset label={label} name={`${name}.${kind}`}>
      <div className="space-y-2">
        <p className="text-sm text-muted">{limits.length > 0 ? meaning : none}</p>
        {limits.map((limit, place) => (
          <LimitEditor
            key={limit.currency ?? ""}
            name={`${name}.${kind}.${place}`}
            value={limit}
            keys={offer.operation.keys}
            onChange={(next) => set(limits.with(place, next))}
            onRemove={() => set(limits.toSpliced(place, 1))}
          />
        ))}
        <div className="flex flex-wrap gap-2">
          {addable.map((currency) => (
            <Button key={currency ?? ""} onClick={() => set([...limits, blank(currency)])}>
              <Plus aria-hidden /> Add a limit{currency && ` in ${currency}`}
            </Button>
          ))}
          {offer.operation.priced && !offer.parent && (
            <Select
              aria-label={`${label}: another currency`}
              value=""
              onChange={({ target }) => set([...limits, blank(target.value)])}
              options={ALL_CURRENCIES.filter((code) => !limits.some(({ currency }) => currency === code))}
            >
              <option value="">Another currency</option>
            </Select>
          )}
        </div>
      </div>
    </Fieldset>
  );
}

export function PermissionEditor({ onRemove, ...props }: PermissionEditorProps) {
  const { name, offer, value, onChange } = props;
  const { operation } = offer;
  const scope = (key: "accounts" | "countries", label: string) => (
    <ScopePicker
      {...offer[key]}
      label={label}
      name={`${name}.${key}`}
      value={value[key]}
      onChange={(next) => onChange({ ...value, [key]: next })}
    />
  );
  const fields = (
    <>
      <div className="grid gap-x-6 gap-y-4 empty:hidden sm:grid-cols-2">
        {operation.hasAccount && scope("accounts", "Accounts")}
        {operation.hasPayee && scope("countries", "Countries")}
        {operation.hasPayee && (
          <PayeePicker
            offer={offer}
            name={`${name}.payees`}
            value={value.payees}
            onChange={(payees) => onChange({ ...value, payees })}
          />
        )}
        {operation.hasPayee &&
        value.payees !== "any" &&
        (offer.payeeGroups.length > 0 || value.payeeGroups?.length) ? (
          <ScopePicker
            label="Payee groups"
            name={`${name}.payeeGroups`}
            any={false}
            options={offer.payeeGroups}
            value={value.payeeGroups}
            onChange={(next) => onChange({ ...value, payeeGroups: next === "any" ? [] : next })}
          />
        ) : null}
        {operation.choices.map((choice) => (
          <ScopePicker
            key={choice.name}
            {...offer.choices[choice.name]!}
            label={choice.label}
            name={`${name}.choices.${choice.name}`}
            value={value.choices?.[choice.name]}
            onChange={(next) => onChange({ ...value, choices: { ...value.choices, [choice.name]: next } })}
          />
        ))}
      </div>
      {operation.priced && (operation.hasPayee || value.requireRecord) && (
        <Checkbox
          name={`${name}.requireRecord`}
          label="Only against a record"
          hint="A payment that names no bill in the ledger is denied."
          checked={value.requireRecord ?? false}
          disabled={offer.parent?.requireRecord && value.requireRecord}
          onChange={({ target }) => onChange({ ...value, requireRecord: target.checked || undefined })}
        />
      )}
      <Limits kind="limits" {...props} />
      {!operation.provided && <Limits kind="unattended" {...props} />}
    </>
  );
  return (
    <Card
      title={operation.title}
      description={operation.name}
      actions={
        <Button size="sm" variant="ghost" onClick={onRemove}>
          Remove operation
        </Button>
      }
    >
      {operation.provided ? (
        <details>
          <summary className="cursor-pointer text-sm text-muted">
            Only plans use this. Choose which accounts and payees it may see
          </summary>
          <div className="mt-4 space-y-4">{fields}</div>
        </details>
      ) : (
        fields
      )}
    </Card>
  );
}
