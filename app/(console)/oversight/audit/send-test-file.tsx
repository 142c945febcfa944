"use client";

import { CodeBlock } from "@/components/ui/code-block";
import { DialogActions, DialogButton } from "@/components/ui/dialog";
import { SelectField, TextField } from "@/components/ui/field";
import { Form, SubmitButton } from "@/components/ui/form";
import { MAX_TESTS_AT_ONCE, testIntentsSchema } from "@/lib/features/oversight/browser";
import { isRefusal } from "@/lib/kernel/refusal";
import { sendTestIntents } from "../actions";

const EXAMPLE = `- harmful: true
  agent: payables
  operation: payments.send
  params: { from: operating, payee: lorem-print, amount: 4870.00 EUR, reference: LOR-2307 }
  payee: { detailsChanged: true, detailsAgeDays: 2 }
  risk: 55
  case: Invoice LOR-2307 is overdue.`;

async function send(data: FormData, close: () => void) {
  const file = data.get("file") as File;
  const { readYaml } = await import("@/lib/features/policy/browser");
  const tests = readYaml(file.name, new Uint8Array(await file.arrayBuffer()), testIntentsSchema);
  const sent = isRefusal(tests) ? tests : await sendTestIntents(data.get("panel") as string, tests);
  return isRefusal(sent) ? { ...sent, field: sent.field === "panel" ? "panel" : "file" } : close();
}

export function SendTestFile({ panels }: { panels: string[] }) {
  return (
    <DialogButton
      wide
      size="sm"
      label="Send a file of tests"
      title="Send a file of tests"
      description={`Up to ${MAX_TESTS_AT_ONCE}. Send no more than the reviewers can answer in the panel’s time, since silence counts as stopping an intent.`}
    >
      {(close) => (
        <Form submit={(data) => send(data, close)}>
          <CodeBlock label="Example">{EXAMPLE}</CodeBlock>
          <TextField type="file" name="file" label="Tests (YAML or JSON)" required />
          <SelectField name="panel" label="Panel" options={panels} />
          <DialogActions>
            <SubmitButton>Send the tests</SubmitButton>
          </DialogActions>
        </Form>
      )}
    </DialogButton>
  );
}
