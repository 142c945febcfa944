"use client";

import { Plus, X } from "lucide-react";
import { useState } from "react";
import { draftPlainChange } from "@/components/signing/actions";
import { useChange } from "@/components/signing/use-change";
import { Button } from "@/components/ui/button";
import { Input, Select } from "@/components/ui/control";
import { DialogActions, DialogButton } from "@/components/ui/dialog";
import { Form, SubmitButton } from "@/components/ui/form";
import { HOLDERS, type Declared } from "@/lib/kernel/attributes/declared";
import { refuse } from "@/lib/kernel/refusal";
import { rowsOf, TYPE_NAMES } from "./wording";

interface EditAttributesProps {
  declared: Declared;
  version: number;
}

type Row = Record<"holder" | "name" | "type" | "choices", string>;

const BLANK: Row = { holder: "agent", name: "", type: "choice", choices: "" };
const TYPES = Object.entries(TYPE_NAMES).map(([value, label]) => ({ value, label }));

const typeOf = ({ type, choices }: Row) =>
  type === "choice"
    ? [
        ...new Set(
          choices
            .trim()
            .split(/\s*,\s*/)
            .filter(Boolean),
        ),
      ]
    : type;

function AttributesForm(props: EditAttributesProps) {
  const propose = useChange();
  const [version] = useState(props.version);
  const [rows, setRows] = useState<Row[]>(() => {
    const held = rowsOf(props.declared).map(({ holder, name, type }) =>
      typeof type === "string"
        ? { holder, name, type, choices: "" }
        : { holder, name, type: "choice", choices: type.join(", ") },
    );
    return held.length > 0 ? held : [BLANK];
  });

  async function submit() {
    const twice = rows.find(
      (row) => rows.find(({ holder, name }) => holder === row.holder && name === row.name) !== row,
    );
    if (twice)
      return refuse("invalid", "invalid_change", `The ${twice.holder}’s ${twice.name} is listed twice`);
    const typesOf = (holder: string) =>
      Object.fromEntries(rows.filter((row) => row.holder === holder).map((row) => [row.name, typeOf(row)]));
    const attributes = Object.fromEntries(HOLDERS.map((holder) => [holder, typesOf(holder)]));
    return propose(await draftPlainChange({ kind: "attributes.set", attributes }, version));
  }

  return (
    <Form submit={submit}>
      {rows.map((row, position) => {
        const bound = (field: keyof Row) => ({
          value: row[field],
          onChange: ({ target }: { target: { value: string } }) =>
            setRows(rows.with(position, { ...row, [field]: target.value })),
        });
        return (
          <div
            key={position}
            role="group"
            aria-label={`Attribute ${position + 1}`}
            className="flex flex-wrap items-center gap-2 rounded-md bg-canvas p-2"
          >
            <Select aria-label="Of" options={HOLDERS} {...bound("holder")} />
            <Input
              aria-label="Name"
              className="max-w-36"
              placeholder="department"
              required
              pattern="[a-z][a-zA-Z0-9_]*"
              title="One word that starts in lower case, as in costCentre"
              {...bound("name")}
            />
            <Select aria-label="Type" options={TYPES} {...bound("type")} />
            {row.type === "choice" && (
              <Input
                aria-label="Choices"
                className="flex-1 basis-32"
                placeholder="support, finance"
                required
                {...bound("choices")}
              />
            )}
            <Button
              variant="ghost"
              size="sm"
              className="ml-auto"
              aria-label={`Remove attribute ${position + 1}`}
              onClick={() => setRows(rows.toSpliced(position, 1))}
            >
              <X aria-hidden />
            </Button>
          </div>
        );
      })}
      <Button size="sm" variant="ghost" onClick={() => setRows([...rows, BLANK])}>
        <Plus aria-hidden /> Add an attribute
      </Button>
      <DialogActions>
        <SubmitButton>Sign and propose</SubmitButton>
      </DialogActions>
    </Form>
  );
}

export function EditAttributes(props: EditAttributesProps) {
  return (
    <DialogButton
      wide
      label="Declare attributes"
      title="Declare attributes"
      description="Prefer a list to text, so that a mistyped value is refused. An attribute that you remove loses its values."
    >
      <AttributesForm {...props} />
    </DialogButton>
  );
}
