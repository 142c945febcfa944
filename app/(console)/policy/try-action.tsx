"use client";

import type { ReactNode } from "react";
import { OutcomeBadge } from "@/components/policy/outcome-badge";
import { TrialFields } from "@/components/policy/trial-fields";
import type { Vocabulary } from "@/lib/features/policy";
import { describeEffect } from "@/lib/features/policy/browser";
import { outcomeOf, requestOf, trialSchema, type Trial } from "@/lib/kernel/policy/cases";
import type { CompiledPolicy, PolicyResult } from "@/lib/kernel/policy/contract";
import { isRefusal, parseWith } from "@/lib/kernel/refusal";

const DENIALS = {
  no_permit: "No rule allows this action.",
  policy_error: "A rule could not be evaluated, which denies.",
  forbidden: "",
};

function Decision({ result, policy }: { result: PolicyResult; policy: CompiledPolicy }) {
  const rules = result.rules.map((id) => policy.rules.get(id)!);
  return (
    <>
      <p className="flex items-center gap-2">
        <OutcomeBadge outcome={outcomeOf(result)} />
        {result.effect === "deny" && DENIALS[result.code]}
      </p>
      <ul aria-label="Deciding rules" className="space-y-1 empty:hidden">
        {rules
          .toSorted((left, right) => left.effect.localeCompare(right.effect))
          .map((rule) => (
            <li key={rule.id} className="wrap-anywhere">
              <span className="font-mono font-medium">{rule.id}</span>{" "}
              <span className="text-muted">{describeEffect(rule)}</span>
            </li>
          ))}
      </ul>
    </>
  );
}

interface TryActionProps {
  /** Absent while the rules are not valid. */
  policy: CompiledPolicy | undefined;
  vocabulary: Vocabulary;
  trial: Trial;
  onChange: (trial: Trial) => void;
  children?: (result: PolicyResult) => ReactNode;
}

export function TryAction({ policy, vocabulary, trial, onChange, children }: TryActionProps) {
  const parsed = parseWith(trialSchema, trial);
  const request = isRefusal(parsed) ? parsed : requestOf(parsed, vocabulary.operations);
  const refusal = isRefusal(request) ? request : undefined;
  const result = isRefusal(request) ? undefined : policy?.evaluate(request);
  return (
    <>
      <TrialFields {...{ trial, onChange, vocabulary, refusal }} />
      <div role="status" aria-label="Decision" className="space-y-2 rounded-md bg-canvas p-3 text-sm">
        {result ? (
          <Decision result={result} policy={policy!} />
        ) : (
          <p className="text-muted">{refusal?.message ?? "Fix the problems in the rules first."}</p>
        )}
      </div>
      {result && children?.(result)}
    </>
  );
}
