"use client";

import { DialogActions, DialogButton } from "@/components/ui/dialog";
import { TextField } from "@/components/ui/field";
import { Form, SubmitButton } from "@/components/ui/form";
import type { PolicyContent } from "@/lib/features/policy";
import { readText, readYaml } from "@/lib/features/policy/browser";
import { casesSchema } from "@/lib/kernel/policy/cases";
import { isRefusal, refuse, type Refusal } from "@/lib/kernel/refusal";

async function readChosen<T>(
  data: FormData,
  field: string,
  read: (name: string, bytes: Uint8Array) => T | Refusal,
) {
  const file = data.get(field) as File;
  const result = file.name ? read(file.name, new Uint8Array(await file.arrayBuffer())) : undefined;
  return isRefusal(result) ? { ...result, field } : result;
}

export function ImportButton({ onImport }: { onImport: (content: Partial<PolicyContent>) => void }) {
  async function submit(data: FormData, close: () => void) {
    const text = await readChosen(data, "text", readText);
    if (isRefusal(text)) return text;
    const cases = await readChosen(data, "cases", (name, bytes) => readYaml(name, bytes, casesSchema));
    if (isRefusal(cases)) return cases;
    if (text === undefined && !cases) return refuse("invalid", "no_file", "Choose a file", "text");
    onImport({ ...(text !== undefined && { text }), ...(cases && { cases }) });
    close();
  }

  return (
    <DialogButton
      size="sm"
      label="Import"
      title="Import from files"
      description="Each file replaces its part of the draft. Nothing is published yet."
    >
      {(close) => (
        <Form submit={(data) => submit(data, close)}>
          <TextField type="file" name="text" label="Rules (Cedar)" />
          <TextField type="file" name="cases" label="Cases (YAML or JSON)" />
          <DialogActions>
            <SubmitButton>Import into the draft</SubmitButton>
          </DialogActions>
        </Form>
      )}
    </DialogButton>
  );
}
