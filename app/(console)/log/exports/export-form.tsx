"use client";

import { useState } from "react";
import { Checkbox, Fieldset, TextField } from "@/components/ui/field";
import { Form, SubmitButton } from "@/components/ui/form";
import { isRefusal } from "@/lib/kernel/refusal";
import { checkExportQuery } from "../actions";

const CHOICES = {
  whole: {
    form: "bundle",
    label: "The whole log",
    hint: "A bundle. Only this can prove that every execution was authorized.",
  },
  redacted: {
    form: "bundle",
    label: "Without personal data",
    hint: "The whole log, with no names, account numbers or free text but those of the intents that you open. Every decision can still be checked.",
  },
  period: {
    form: "bundle",
    label: "A period",
    hint: "A bundle that proves its entries are all there and unaltered, but not that they were authorized.",
  },
  intent: {
    form: "bundle",
    label: "One intent",
    hint: "A bundle that proves its entries are unaltered, but not that there are no others.",
  },
  pack: {
    form: "pack",
    label: "Period pack",
    hint: "A page to print: a summary, open exceptions, a sample with receipts, changes of authority, and who held what.",
  },
  csv: {
    form: "csv",
    label: "Spreadsheet",
    hint: "CSV, with one row for each intent. It proves nothing by itself.",
  },
};

export function ExportForm() {
  const [choice, setChoice] = useState<keyof typeof CHOICES>("whole");

  async function submit(data: FormData) {
    const typed = ["from", "to", "intent", "seed", "open", "agent", "redact"].map((name) => [
      name,
      String(data.get(name) ?? "").trim(),
    ]);
    const query = { form: CHOICES[choice].form, ...Object.fromEntries(typed.filter(([, value]) => value)) };
    const checked = await checkExportQuery(query);
    if (isRefusal(checked)) return checked;
    Object.assign(document.createElement("a"), {
      href: `/log/export?${new URLSearchParams(query)}`,
      download: "",
    }).click();
  }

  return (
    <Form submit={submit}>
      <Fieldset label="What to export">
        {Object.entries(CHOICES).map(([value, { label, hint }]) => (
          <Checkbox
            key={value}
            type="radio"
            name="choice"
            label={label}
            hint={hint}
            checked={value === choice}
            onChange={() => setChoice(value as typeof choice)}
          />
        ))}
      </Fieldset>
      {choice === "intent" && (
        <TextField
          name="intent"
          label="The intent’s id"
          hint="Its start will do."
          mono
          required
          className="max-w-sm"
        />
      )}
      {choice === "redacted" && (
        <div className="grid max-w-2xl gap-4 sm:grid-cols-2">
          <input type="hidden" name="redact" value="true" />
          <TextField
            name="seed"
            label="Seed of the sample (optional)"
            hint="Any text of your own. It draws 25 intents to open."
          />
          <TextField
            name="open"
            label="Intents to open (optional)"
            hint="Their ids or the starts of them, with spaces between."
            mono
          />
        </div>
      )}
      {(choice === "period" || choice === "pack" || choice === "csv") && (
        <div className="grid max-w-2xl gap-4 sm:grid-cols-2">
          <TextField type="date" name="from" label="First day (UTC)" required={choice === "period"} />
          <TextField type="date" name="to" label="Last day (UTC)" />
          {choice !== "period" && (
            <TextField
              name="agent"
              label="Only this agent (optional)"
              hint="Its name or id. Its sub-agents count too."
            />
          )}
          {choice === "pack" && (
            <TextField
              name="seed"
              label="Seed of the sample"
              hint="Choose your own, so that nobody could foresee the sample."
            />
          )}
        </div>
      )}
      <SubmitButton>Download</SubmitButton>
    </Form>
  );
}
