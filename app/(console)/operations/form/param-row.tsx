"use client";

import { Plus, X } from "lucide-react";
import { Button } from "@/components/ui/button";
import { Checkbox, Fieldset, SelectField, TextField } from "@/components/ui/field";
import { MAX_ITEMS, MAX_NESTING, TOP_LEVEL_TYPES } from "@/lib/kernel/catalogue/param";
import { PARAM_TYPES } from "../wording";
import { NEW_PARAM, type ParamDraft } from "./param-draft";

type Flag = "optional" | "json" | "mayBeEmpty";

function typesAt(depth: number) {
  const barred: string[] = [
    ...(depth > 0 ? TOP_LEVEL_TYPES : []),
    ...(depth < MAX_NESTING ? [] : ["list", "object"]),
  ];
  return Object.entries(PARAM_TYPES).flatMap(([value, label]) =>
    barred.includes(value) ? [] : { value, label },
  );
}

interface ParamRowProps {
  title: string;
  /** Its path in the definition, by which a refusal finds its field. */
  at: string;
  depth: number;
  value: ParamDraft;
  onChange: (value: ParamDraft) => void;
  /** Absent for the item of a list, which has no name and is never optional. */
  onRemove?: () => void;
}

function ParamRow({ title, at, depth, value, onChange, onRemove }: ParamRowProps) {
  const ticked = (key: Flag) => ({
    checked: value[key],
    onChange: ({ target }: { target: { checked: boolean } }) => onChange({ ...value, [key]: target.checked }),
  });
  const bound = (key: Exclude<keyof ParamDraft, Flag | "items" | "fields">) => ({
    name: `${at}.${key}`,
    value: value[key],
    onChange: ({ target }: { target: { value: string } }) =>
      onChange({ ...value, [key]: key === "name" ? target.value.trim() : target.value }),
  });
  return (
    <div className="relative rounded-md border bg-canvas p-3">
      <Fieldset label={title}>
        <div className="grid items-start gap-3 sm:grid-cols-3">
          {onRemove && (
            <TextField
              {...bound("name")}
              name={at}
              label="Name"
              mono
              required
              pattern="[a-z][a-zA-Z0-9_]{0,31}"
              title="A lower-case letter, then letters and digits"
            />
          )}
          <TextField {...bound("label")} label="Label" required />
          <SelectField {...bound("type")} label="Type" options={typesAt(depth)} />
          <TextField {...bound("description")} label="Note for agents" />
          {value.type === "text" && (
            <TextField {...bound("maxLength")} label="Most characters" type="number" required />
          )}
          {value.type === "text" && (
            <div className="space-y-1 self-end">
              <Checkbox label="May be empty" {...ticked("mayBeEmpty")} />
              <Checkbox label="Is JSON" {...ticked("json")} />
            </div>
          )}
          {value.type === "integer" && <TextField {...bound("min")} label="Least" type="number" required />}
          {value.type === "integer" && (
            <TextField {...bound("max")} label="Most" type="number" min={value.min} required />
          )}
          {value.type === "list" && (
            <TextField
              {...bound("maxItems")}
              label="Most items"
              type="number"
              min={1}
              max={MAX_ITEMS}
              required
            />
          )}
          {value.type === "choice" && (
            <TextField
              {...bound("values")}
              label="Values"
              hint="Separated by semicolons."
              className="sm:col-span-2"
              required
            />
          )}
        </div>
        {onRemove && <Checkbox label="Optional" className="mt-2" {...ticked("optional")} />}
        {value.type === "list" && (
          <div className="mt-3">
            <ParamRow
              title="Each item"
              at={`${at}.items`}
              depth={depth + 1}
              value={value.items ?? NEW_PARAM}
              onChange={(items) => onChange({ ...value, items })}
            />
          </div>
        )}
        {value.type === "object" && (
          <div className="mt-3 space-y-3">
            <ParamRows
              at={`${at}.fields`}
              depth={depth + 1}
              values={value.fields ?? [NEW_PARAM]}
              onChange={(fields) => onChange({ ...value, fields })}
            />
          </div>
        )}
      </Fieldset>
      {onRemove && (
        <Button
          variant="ghost"
          size="sm"
          aria-label={`Remove ${title.toLowerCase()}`}
          onClick={onRemove}
          className="absolute top-1.5 right-1.5"
        >
          <X aria-hidden />
        </Button>
      )}
    </div>
  );
}

interface ParamRowsProps extends Pick<ParamRowProps, "at" | "depth"> {
  values: ParamDraft[];
  onChange: (values: ParamDraft[]) => void;
}

/** An operation's parameters, or an object's fields. */
export function ParamRows({ at, depth, values, onChange }: ParamRowsProps) {
  const noun = depth === 0 ? "Parameter" : "Field";
  return (
    <>
      <Fieldset
        name={at}
        label={<span className="sr-only">All {noun.toLowerCase()}s</span>}
        className="space-y-3 *:first:mb-0"
      >
        {values.map((value, place) => (
          <ParamRow
            key={place}
            title={`${noun} ${place + 1}`}
            at={`${at}.${value.name}`}
            depth={depth}
            value={value}
            onChange={(next) => onChange(values.with(place, next))}
            onRemove={() => onChange(values.toSpliced(place, 1))}
          />
        ))}
      </Fieldset>
      <Button onClick={() => onChange([...values, NEW_PARAM])}>
        <Plus aria-hidden /> Add a {noun.toLowerCase()}
      </Button>
    </>
  );
}
