"use client";

import { X } from "lucide-react";
import { Button } from "@/components/ui/button";
import { Checkbox, Fieldset, SelectField, TextField } from "@/components/ui/field";
import type { Param } from "@/lib/kernel/catalogue/param";
import { PARAM_TYPES } from "../wording";

/** A parameter as typed. It keeps what every type needs, so that changing the type loses nothing. */
export interface ParamDraft {
  name: string;
  type: Param["type"];
  label: string;
  description: string;
  optional: boolean;
  maxLength: string;
  min: string;
  max: string;
  values: string;
}

export const NEW_PARAM: ParamDraft = {
  name: "",
  type: "text",
  label: "",
  description: "",
  optional: false,
  maxLength: "140",
  min: "1",
  max: "100",
  values: "",
};

export function paramDraft(name: string, param: Param): ParamDraft {
  const { type, label, description = "", optional = false } = param;
  return {
    ...NEW_PARAM,
    ...{ name, type, label, description, optional },
    ...(type === "text" && {
      maxLength: `${param.maxLength}`,
    }),
    ...(type === "integer" && { min: `${param.min}`, max: `${param.max}` }),
    ...(type === "choice" && { values: param.values.join("; ") }),
  };
}

/** In the shape of a parameter. It has not been validated. */
export function typedParam({
  type,
  label,
  description,
  optional,
  maxLength,
  min,
  max,
  values,
}: ParamDraft): object {
  return {
    type,
    label: label.trim(),
    description: description.trim() || undefined,
    optional: optional || undefined,
    ...(type === "text" && { maxLength: Number(maxLength) }),
    ...(type === "integer" && { min: Number(min), max: Number(max) }),
    ...(type === "choice" && {
      values: [
        ...new Set(
          values
            .trim()
            .split(/\s*;\s*/)
            .filter(Boolean),
        ),
      ],
    }),
  };
}

interface ParamRowProps {
  place: number;
  value: ParamDraft;
  onChange: (value: ParamDraft) => void;
  onRemove: () => void;
}

export function ParamRow({ place, value, onChange, onRemove }: ParamRowProps) {
  const at = `operation.params.${value.name}`;
  const bound = (key: Exclude<keyof ParamDraft, "optional">) => ({
    name: `${at}.${key}`,
    value: value[key],
    onChange: ({ target }: { target: { value: string } }) =>
      onChange({ ...value, [key]: key === "name" ? target.value.trim() : target.value }),
  });
  return (
    <div className="relative rounded-md border bg-canvas p-3">
      <Fieldset label={`Parameter ${place + 1}`}>
        <div className="grid items-start gap-3 sm:grid-cols-3">
          <TextField
            {...bound("name")}
            name={at}
            label="Name"
            mono
            required
            pattern="[a-z][a-zA-Z0-9_]{0,31}"
            title="A lower-case letter, then letters and digits"
          />
          <TextField {...bound("label")} label="Label" required />
          <SelectField
            {...bound("type")}
            label="Type"
            options={Object.entries(PARAM_TYPES).map(([type, label]) => ({ value: type, label }))}
          />
          <TextField {...bound("description")} label="Note for agents" />
          {value.type === "text" && (
            <TextField {...bound("maxLength")} label="Most characters" type="number" required />
          )}
          {value.type === "integer" && <TextField {...bound("min")} label="Least" type="number" required />}
          {value.type === "integer" && (
            <TextField {...bound("max")} label="Most" type="number" min={value.min} required />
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
        <Checkbox
          label="Optional"
          className="mt-2"
          checked={value.optional}
          onChange={({ target }) => onChange({ ...value, optional: target.checked })}
        />
      </Fieldset>
      <Button
        variant="ghost"
        size="sm"
        aria-label={`Remove parameter ${place + 1}`}
        onClick={onRemove}
        className="absolute top-1.5 right-1.5"
      >
        <X aria-hidden />
      </Button>
    </div>
  );
}
