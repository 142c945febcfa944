"use client";

import { Button } from "@/components/ui/button";
import { Fieldset, TextField } from "@/components/ui/field";
import type { LimitDraft } from "./draft";
import { WindowsEditor, type EditorProps } from "./windows-editor";

export function LimitEditor({
  name,
  value,
  keys,
  onChange,
  onRemove,
}: EditorProps<LimitDraft> & { keys: string[] }) {
  const { currency, windows } = value;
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
          <WindowsEditor
            name={`${name}.windows`}
            currency={currency}
            keys={keys}
            value={windows}
            onChange={(next) => onChange({ ...value, windows: next })}
            action={
              <Button size="sm" variant="ghost" onClick={onRemove}>
                Remove {currency ?? "this limit"}
              </Button>
            }
          />
        </div>
      </Fieldset>
    </div>
  );
}
