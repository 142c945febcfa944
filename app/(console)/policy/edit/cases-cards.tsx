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
  type Trial,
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
  const [isCase, setIsCase] = useState(false);

  function tryOut(next: Trial, isSaved = false) {
    setTrial(next);
    setIsCase(isSaved || (isCase && next.params === trial.params && next.agent === trial.agent));
  }

  function save(data: FormData, asked: Trial, close: () => void) {
    const saved = parseWith(caseSchema, { name: data.get("name"), ...asked, expect: data.get("expect") });
    if (isRefusal(saved)) return saved;
    onChange([...cases.filter(({ name }) => name !== saved.name), saved]);
    close();
  }

  return (
    <>
      <Card title="Try an action" description="Asks the draft. Nothing is proposed.">
        <TryAction {...{ policy, vocabulary, trial, isCase }} onChange={tryOut}>
          {(result, asked) => (
            <DialogButton
              size="sm"
              label="Save as a case"
              title="Save as a case"
              description="Every later version must decide it this way, or change the case."
            >
              {(close) => (
                <Form submit={(data) => save(data, asked, close)}>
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
                onClick={() => tryOut(trialSchema.strip().parse(saved), true)}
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
