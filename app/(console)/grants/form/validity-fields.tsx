"use client";

import { Checkbox, SelectField, TextField } from "@/components/ui/field";
import { counted } from "@/components/ui/time-format";
import { MAX_CHAIN_LINKS, type Terms } from "@/lib/kernel/grants/terms";
import type { TermsDraft } from "./draft";

interface ValidityProps {
  value: TermsDraft;
  parent: Terms | undefined;
  onChange: (value: TermsDraft) => void;
}

const dayOf = (time: number) => new Date(time).toISOString().slice(0, 10);

export function ValidityFields({ value, parent, onChange }: ValidityProps) {
  const depths = Array.from(
    { length: Math.max(parent?.depth ?? MAX_CHAIN_LINKS, value.depth + 1) },
    (_unused, depth) => depth,
  );

  /** A chosen day means its first moment, except that the parent's own day means the parent's own moment. */
  const day = (key: "notBefore" | "expires", label: string) => (
    <TextField
      type="date"
      required
      name={`terms.${key}`}
      label={label}
      min={parent && dayOf(parent.notBefore)}
      max={parent ? dayOf(parent.expires) : "9999-12-31"}
      defaultValue={dayOf(value[key])}
      onChange={({ target }) => {
        const time = parent && target.value === dayOf(parent[key]) ? parent[key] : target.valueAsNumber;
        if (!Number.isNaN(time)) onChange({ ...value, [key]: time });
      }}
    />
  );

  return (
    <>
      <div className="grid gap-4 sm:grid-cols-3">
        {day("notBefore", "Valid from (UTC)")}
        {day("expires", "Expires on (UTC)")}
        <SelectField
          name="terms.depth"
          label="Delegation"
          value={value.depth}
          onChange={({ target }) => onChange({ ...value, depth: Number(target.value) })}
          options={depths.map((depth) => ({
            value: `${depth}`,
            label: depth ? `Up to ${counted(depth, "more link")}` : "Not allowed",
          }))}
        />
      </div>
      <Checkbox
        name="terms.plansOnly"
        label="Through plans only"
        hint="Refuses direct intents, whose every argument is the model’s own word."
        checked={value.plansOnly ?? false}
        disabled={parent?.plansOnly && value.plansOnly}
        onChange={({ target }) => onChange({ ...value, plansOnly: target.checked || undefined })}
      />
    </>
  );
}
