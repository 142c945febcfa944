"use client";

import { Plus, X } from "lucide-react";
import { Button } from "@/components/ui/button";
import { Fieldset, SelectField, TextField } from "@/components/ui/field";
import { formatDuration } from "@/components/ui/time-format";
import { DAY_SECONDS } from "@/lib/kernel/calendar/day";
import type { LimitDraft, WindowDraft } from "./draft";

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

interface EditorProps<Value> {
  /** The path that the server names when it refuses this part. */
  name: string;
  value: Value;
  onChange: (value: Value) => void;
  onRemove: () => void;
}

function WindowRow({
  name,
  value,
  currency,
  onChange,
  onRemove,
}: EditorProps<WindowDraft> & { currency?: string }) {
  const lengths = [...new Set([...LENGTHS, value.seconds ?? DAY_SECONDS])].sort(
    (left, right) => left - right,
  );
  return (
    <Fieldset name={name} label={<span className="sr-only">Window</span>} className="*:first:mb-0">
      <div className="grid grid-cols-[1fr_1fr_auto] items-start gap-2 sm:grid-cols-[1fr_1fr_1fr_auto]">
        <SelectField
          label="In any"
          className="max-sm:col-span-3"
          value={value.seconds ?? ""}
          onChange={({ target }) => onChange({ ...value, seconds: Number(target.value) || undefined })}
          options={[
            ...lengths.map((seconds) => ({ value: `${seconds}`, label: formatDuration(seconds) })),
            { value: "", label: "Lifetime of the grant" },
          ]}
        />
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
        <Button variant="ghost" aria-label="Remove this window" onClick={onRemove} className="mt-6">
          <X aria-hidden />
        </Button>
      </div>
    </Fieldset>
  );
}

export function LimitEditor({ name, value, onChange, onRemove }: EditorProps<LimitDraft>) {
  const { currency, windows } = value;
  const setWindows = (next: WindowDraft[]) => onChange({ ...value, windows: next });
  return (
    <div className="rounded-md border bg-canvas p-3">
      <Fieldset
        name={name}
        label={<span className="sr-only">{currency ?? "Number of actions"}</span>}
        className="*:first:mb-0"
      >
        <div className="space-y-2">
          {!currency && windows.length === 0 && <p className="text-sm">Any number of actions.</p>}
          {currency && (
            <TextField
              label={`Each action (${currency})`}
              name={`${name}.each`}
              inputMode="decimal"
              placeholder="No limit"
              className="sm:max-w-48"
              value={value.each}
              onChange={({ target }) => onChange({ ...value, each: target.value })}
            />
          )}
          <Fieldset
            name={`${name}.windows`}
            label={<span className="sr-only">Windows</span>}
            className="space-y-2 *:first:mb-0"
          >
            {windows.map((window, place) => (
              <WindowRow
                key={place}
                name={`${name}.windows.${place}`}
                currency={currency}
                value={window}
                onChange={(next) => setWindows(windows.with(place, next))}
                onRemove={() => setWindows(windows.toSpliced(place, 1))}
              />
            ))}
          </Fieldset>
          <div className="flex justify-between gap-2">
            <Button
              size="sm"
              disabled={windows.length >= MAX_WINDOWS}
              onClick={() => setWindows([...windows, NEW_WINDOW])}
            >
              <Plus aria-hidden /> Add a window
            </Button>
            <Button size="sm" variant="ghost" onClick={onRemove}>
              Remove {currency ?? "this limit"}
            </Button>
          </div>
        </div>
      </Fieldset>
    </div>
  );
}
