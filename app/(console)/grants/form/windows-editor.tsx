"use client";

import { Plus, X } from "lucide-react";
import type { ReactNode } from "react";
import { Button } from "@/components/ui/button";
import { Fieldset, SelectField, TextField } from "@/components/ui/field";
import { formatDuration } from "@/components/ui/time-format";
import { DAY_SECONDS } from "@/lib/kernel/calendar/day";
import type { WindowDraft } from "./draft";

const LENGTHS = [
  60,
  3600,
  DAY_SECONDS,
  7 * DAY_SECONDS,
  30 * DAY_SECONDS,
  90 * DAY_SECONDS,
  365 * DAY_SECONDS,
];
const MAX_WINDOWS = 8;
export const NEW_WINDOW: WindowDraft = { seconds: DAY_SECONDS, count: "", total: "" };

export interface EditorProps<Value> {
  /** The path that the server names when it refuses this part. */
  name: string;
  value: Value;
  onChange: (value: Value) => void;
  onRemove: () => void;
}

export interface WindowChoices {
  currency: string | undefined;
  /** What a window can be per. */
  keys: string[];
}

function WindowRow({
  name,
  value,
  currency,
  keys,
  onChange,
  onRemove,
}: EditorProps<WindowDraft> & WindowChoices) {
  const lengths = [...new Set([...LENGTHS, value.seconds ?? DAY_SECONDS])].sort(
    (left, right) => left - right,
  );
  return (
    <Fieldset name={name} label={<span className="sr-only">Window</span>} className="*:first:mb-0">
      <div className="grid grid-cols-2 items-start gap-2 sm:flex sm:*:min-w-0 sm:*:not-last:flex-1">
        <SelectField
          label="In any"
          value={value.seconds ?? ""}
          onChange={({ target }) => onChange({ ...value, seconds: Number(target.value) || undefined })}
          options={[
            ...lengths.map((seconds) => ({ value: `${seconds}`, label: formatDuration(seconds) })),
            { value: "", label: "Its whole life" },
          ]}
        />
        {keys.length > 0 && (
          <SelectField
            label="Counted"
            name={`${name}.per`}
            value={value.per ?? ""}
            onChange={({ target }) => onChange({ ...value, per: target.value || undefined })}
            options={[
              { value: "", label: "All together" },
              ...[...new Set([...keys, ...(value.per ? [value.per] : [])])].map((key) => ({
                value: key,
                label: key.startsWith("record.")
                  ? `Per ${key.slice("record.".length)} (record)`
                  : `Per ${key}`,
              })),
            ]}
          />
        )}
        {currency && (
          <TextField
            label={`Total (${currency})`}
            name={`${name}.total`}
            inputMode="decimal"
            placeholder="No limit"
            value={value.total}
            onChange={({ target }) => onChange({ ...value, total: target.value })}
          />
        )}
        <TextField
          label="Actions"
          name={`${name}.count`}
          inputMode="numeric"
          placeholder="No limit"
          value={value.count}
          onChange={({ target }) => onChange({ ...value, count: target.value })}
        />
        <Button
          variant="ghost"
          aria-label="Remove this window"
          onClick={onRemove}
          className="justify-self-start sm:mt-6"
        >
          <X aria-hidden />
        </Button>
      </div>
    </Fieldset>
  );
}

type WindowsProps = Omit<EditorProps<WindowDraft[]>, "onRemove"> & WindowChoices & { action?: ReactNode };

export function WindowsEditor({ name, value: windows, onChange, action, ...choices }: WindowsProps) {
  return (
    <>
      <Fieldset
        name={name}
        label={<span className="sr-only">Windows</span>}
        className="space-y-2 *:first:mb-0"
      >
        {windows.map((window, place) => (
          <WindowRow
            key={place}
            name={`${name}.${place}`}
            {...choices}
            value={window}
            onChange={(next) => onChange(windows.with(place, next))}
            onRemove={() => onChange(windows.toSpliced(place, 1))}
          />
        ))}
      </Fieldset>
      {windows.some(({ per }) => per) && (
        <p className="text-sm text-muted">
          Each key has a window of its own, which counts from when this is signed. A key that the agent
          chooses freely does not lower the worst-case loss.
        </p>
      )}
      <div className="flex justify-between gap-2">
        <Button
          size="sm"
          disabled={windows.length >= MAX_WINDOWS}
          onClick={() => onChange([...windows, NEW_WINDOW])}
        >
          <Plus aria-hidden /> Add a window
        </Button>
        {action}
      </div>
    </>
  );
}
