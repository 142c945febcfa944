"use client";

import type { ReactNode } from "react";
import { OutcomeBadge } from "@/components/policy/outcome-badge";
import { TrialFields } from "@/components/policy/trial-fields";
import { plainMessage } from "@/components/ui/plain-error";
import type { Vocabulary } from "@/lib/features/policy";
import { describeEffect } from "@/lib/features/policy/browser";
import { outcomeOf, requestOf, trialSchema, type Trial } from "@/lib/kernel/policy/cases";
import type { CompiledPolicy, PolicyResult } from "@/lib/kernel/policy/contract";
import { isRefusal, parseWith } from "@/lib/kernel/refusal";
import { useKnownFacts, withKnown } from "./use-known-facts";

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
        {result.effect === "allow" &&
          result.lacksRate &&
          "A rule needs a rate for this currency, and there is none."}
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
  /** A saved case is decided on what it says, whatever the register holds. */
  isCase?: boolean;
  children?: (result: PolicyResult, asked: Trial) => ReactNode;
}

export function TryAction({ policy, vocabulary, trial, onChange, isCase, children }: TryActionProps) {
  const { known, error, payee } = useKnownFacts(trial, vocabulary);
  const shown = known && !isCase ? withKnown(trial, known) : trial;
  const parsed = parseWith(trialSchema, shown);
  const request = isRefusal(parsed) ? parsed : requestOf(parsed, vocabulary.operations, vocabulary);
  const refusal = isRefusal(request) ? request : undefined;
  const result = isRefusal(request) || !(known ?? isCase) ? undefined : policy?.evaluate(request);
  const waiting = policy ? "Looking up what it names…" : "Fix the problems in the rules first.";
  const isReal = known && !isCase;
  return (
    <>
      <TrialFields {...{ trial, shown, onChange, vocabulary, refusal }} />
      <div role="status" aria-label="Decision" className="space-y-2 rounded-md bg-canvas p-3 text-sm">
        {isReal && known.isBlocked && (
          <p className="font-medium text-bad">
            This payee is blocked, so the action is denied whatever the rules say.
          </p>
        )}
        {result ? (
          <Decision result={result} policy={policy!} />
        ) : (
          <p className="text-muted">{refusal?.message ?? (error ? plainMessage(error) : waiting)}</p>
        )}
        {isReal && payee && !known.payee && (
          <p className="text-muted">The register has no such payee, so an unremarkable one stands in.</p>
        )}
      </div>
      {result && children?.(result, shown)}
    </>
  );
}
