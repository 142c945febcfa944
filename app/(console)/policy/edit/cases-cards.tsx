"use client";

import { Play, Trash2 } from "lucide-react";
import { useState } from "react";
import { exampleTrial } from "@/components/policy/example-trial";
import { OUTCOME_LOOKS } from "@/components/policy/outcome-badge";
import { Button } from "@/components/ui/button";
import { Card } from "@/components/ui/card";
import { DialogActions, DialogButton } from "@/components/ui/dialog";
import { SelectField, TextField } from "@/components/ui/field";
import { Form, SubmitButton } from "@/components/ui/form";
import type { Vocabulary } from "@/lib/features/policy";
import {
  caseSchema,
  outcomeOf,
  OUTCOMES,
  trialSchema,
  type CaseResult,
  type PolicyCase,
} from "@/lib/kernel/policy/cases";
import type { CompiledPolicy } from "@/lib/kernel/policy/contract";
import { isRefusal, parseWith } from "@/lib/kernel/refusal";
import { CaseList } from "../case-list";
import { TryAction } from "../try-action";

interface CasesCardsProps {
  policy: CompiledPolicy | undefined;
  vocabulary: Vocabulary;
  cases: PolicyCase[];
  results: CaseResult[] | undefined;
  onChange: (cases: PolicyCase[]) => void;
}

export function CasesCards({ policy, vocabulary, cases, results, onChange }: CasesCardsProps) {
  const [trial, setTrial] = useState(() => exampleTrial(vocabulary));

  function save(data: FormData, close: () => void) {
    const saved = parseWith(caseSchema, { name: data.get("name"), ...trial, expect: data.get("expect") });
    if (isRefusal(saved)) return saved;
    onChange([...cases.filter(({ name }) => name !== saved.name), saved]);
    close();
  }

  return (
    <>
      <Card title="Try an action" description="Asks the draft. Nothing is proposed.">
        <TryAction {...{ policy, vocabulary, trial }} onChange={setTrial}>
          {(result) => (
            <DialogButton
              size="sm"
              label="Save as a case"
              title="Save as a case"
              description="Every later version must decide it this way, or change the case."
            >
              {(close) => (
                <Form submit={(data) => save(data, close)}>
                  <TextField
                    name="name"
                    label="Name of the case"
                    hint="A case of the same name is replaced."
                  />
                  <SelectField
                    name="expect"
                    label="It must be"
                    defaultValue={outcomeOf(result)}
                    options={OUTCOMES.map((value) => ({ value, label: OUTCOME_LOOKS[value].label }))}
                  />
                  <DialogActions>
                    <SubmitButton>Save the case</SubmitButton>
                  </DialogActions>
                </Form>
              )}
            </DialogButton>
          )}
        </TryAction>
      </Card>
      <Card flush title="Saved cases">
        <CaseList
          {...{ cases, results }}
          actions={(saved) => (
            <div className="flex">
              <Button
                variant="ghost"
                size="sm"
                aria-label={`Try ${saved.name}`}
                onClick={() => setTrial(trialSchema.strip().parse(saved))}
              >
                <Play aria-hidden />
              </Button>
              <Button
                variant="ghost"
                size="sm"
                aria-label={`Remove ${saved.name}`}
                onClick={() => onChange(cases.filter((each) => each !== saved))}
              >
                <Trash2 aria-hidden />
              </Button>
            </div>
          )}
        />
      </Card>
    </>
  );
}
