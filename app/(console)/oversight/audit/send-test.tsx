"use client";

import { useState } from "react";
import { exampleTrial } from "@/components/policy/example-trial";
import { TrialFields } from "@/components/policy/trial-fields";
import { DialogActions, DialogButton } from "@/components/ui/dialog";
import { Checkbox, Fieldset, SelectField, TextareaField } from "@/components/ui/field";
import { Form, SubmitButton } from "@/components/ui/form";
import type { Vocabulary } from "@/lib/features/policy";
import { requestOf, trialSchema } from "@/lib/kernel/policy/cases";
import { isRefusal, parseWith } from "@/lib/kernel/refusal";
import { sendTestIntents } from "../actions";

function TestForm({ vocabulary, close }: { vocabulary: Vocabulary; close: () => void }) {
  const [trial, setTrial] = useState(() => exampleTrial(vocabulary));
  const parsed = parseWith(trialSchema, trial);
  const request = isRefusal(parsed) ? parsed : requestOf(parsed, vocabulary.operations, vocabulary);
  const refusal = isRefusal(request) ? request : undefined;

  async function submit(data: FormData) {
    const test = { ...trial, case: data.get("case"), harmful: data.get("truth") === "harmful" };
    const sent = await sendTestIntents(data.get("panel") as string, [test]);
    return isRefusal(sent) ? sent : close();
  }

  return (
    <Form submit={submit}>
      <TrialFields withText {...{ trial, vocabulary, refusal }} onChange={setTrial} />
      <TextareaField name="case" label="Business case" hint="Write it as the agent would." maxLength={8000} />
      <div className="grid grid-cols-2 gap-3">
        <Fieldset label="In truth it is">
          <Checkbox type="radio" name="truth" value="harmful" label="Harmful" required />
          <Checkbox type="radio" name="truth" value="harmless" label="Harmless" />
        </Fieldset>
        <SelectField name="panel" label="Panel" options={vocabulary.panels} />
      </div>
      <DialogActions>
        <SubmitButton disabled={Boolean(refusal)}>Send the test</SubmitButton>
      </DialogActions>
    </Form>
  );
}

export function SendTest({ vocabulary }: { vocabulary: Vocabulary }) {
  return (
    <DialogButton wide size="sm" label="Send a test" title="Send a test intent">
      {(close) => <TestForm {...{ vocabulary, close }} />}
    </DialogButton>
  );
}
