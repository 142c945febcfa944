"use client";

import { Checkbox, SelectField, TextField } from "@/components/ui/field";
import { counted } from "@/components/ui/time-format";
import { endOfDay, lastDayBefore } from "@/lib/formats/last-day";
import { MAX_CHAIN_LINKS, type Terms } from "@/lib/kernel/grants/terms";
import { dayAt, instantAt } from "@/lib/kernel/versions/host-time-zones";
import type { TermsDraft } from "./draft";

interface ValidityProps {
  timeZone: string;
  value: TermsDraft;
  parent: Terms | undefined;
  onChange: (value: TermsDraft) => void;
}

const ENDS = {
  notBefore: { dayOf: dayAt, timeOf: (timeZone: string, day: string) => instantAt(timeZone, day, "00:00") },
  expires: { dayOf: lastDayBefore, timeOf: endOfDay },
};

export function ValidityFields({ timeZone, value, parent, onChange }: ValidityProps) {
  const depths = Array.from(
    { length: Math.max(parent?.depth ?? MAX_CHAIN_LINKS, value.depth + 1) },
    (_unused, depth) => depth,
  );

  /** A chosen day is included whole, except that the parent's own day means the parent's own moment. */
  const day = (key: "notBefore" | "expires", label: string) => (
    <TextField
      type="date"
      required
      name={`terms.${key}`}
      label={label}
      min={parent ? dayAt(timeZone, parent.notBefore) : "1971-01-01"}
      max={parent ? lastDayBefore(timeZone, parent.expires) : "9998-12-31"}
      defaultValue={ENDS[key].dayOf(timeZone, value[key])}
      onChange={({ target }) => {
        if (!target.validity.valid) return;
        const { dayOf, timeOf } = ENDS[key];
        const isParents = parent && target.value === dayOf(timeZone, parent[key]);
        onChange({ ...value, [key]: isParents ? parent[key] : timeOf(timeZone, target.value) });
      }}
    />
  );

  return (
    <>
      <div className="grid gap-4 sm:grid-cols-3">
        {day("notBefore", `First day (${timeZone})`)}
        {day("expires", `Last day (${timeZone})`)}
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
