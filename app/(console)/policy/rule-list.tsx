"use client";

import { useState, type ReactNode } from "react";
import { RuleHolds } from "@/components/policy/hold-counts";
import { OUTCOME_LOOKS } from "@/components/policy/outcome-badge";
import { CodeBlock } from "@/components/ui/code-block";
import { Input } from "@/components/ui/control";
import { EmptyState } from "@/components/ui/empty-state";
import { TEXT } from "@/components/ui/tone";
import { UntrustedText } from "@/components/ui/untrusted-text";
import type { Vocabulary } from "@/lib/features/policy";
import {
  attributesFor,
  describeEffect,
  describeWhen,
  type RuleForm,
  type RuleOutline,
} from "@/lib/features/policy/browser";

const SHOWN = 100;

const canStop = ({ effect, obligations }: NonNullable<RuleOutline["summary"]>) =>
  effect === "forbid" && (obligations.length === 0 || obligations.some(({ kind }) => kind === "hold"));

function Conditions({ form, vocabulary }: { form: RuleForm; vocabulary: Vocabulary }) {
  const parts = describeWhen(form, attributesFor(form.operations, vocabulary));
  return (
    <ul aria-label="Applies when" className="flex flex-wrap gap-1 text-xs">
      {(parts.length > 0 ? parts : ["Every action"]).map((part, position) => (
        <li key={position} className="rounded bg-sunken px-1.5 py-0.5">
          {position > 0 && <span className="text-muted">and </span>}
          <UntrustedText text={part} />
        </li>
      ))}
    </ul>
  );
}

interface RuleListProps {
  text: string;
  rules: RuleOutline[];
  vocabulary: Vocabulary;
  /** These are the rules in force, so each says how often it held or denied. */
  isInForce?: boolean;
  actions?: (rule: RuleOutline) => ReactNode;
}

export function RuleList({ text, rules, vocabulary, isInForce, actions }: RuleListProps) {
  const [search, setSearch] = useState("");
  const sourceOf = ({ start, end }: RuleOutline) => text.slice(start, end);
  const found = rules.filter((rule) => sourceOf(rule).toLowerCase().includes(search.toLowerCase()));
  if (rules.length === 0) {
    return <EmptyState title="There are no rules">Every action is denied until a rule allows it.</EmptyState>;
  }
  return (
    <>
      {(rules.length > 15 || search) && (
        <div className="border-b p-3">
          <Input
            type="search"
            aria-label="Search the rules"
            placeholder="Search the rules"
            value={search}
            onChange={(event) => setSearch(event.target.value)}
          />
        </div>
      )}
      <ul aria-label="Rules" className="divide-y">
        {found.slice(0, SHOWN).map((rule) => {
          const { summary, form } = rule;
          const outcome = summary?.effect === "permit" ? "allow" : (summary?.obligations[0]?.kind ?? "deny");
          return (
            <li key={rule.start} aria-label={summary?.id} className="flex items-start gap-3 px-4 py-3">
              <div className="min-w-0 flex-1 space-y-1.5">
                <p className="flex flex-wrap items-baseline gap-x-3 text-sm">
                  <span className="font-mono font-medium wrap-anywhere">{summary?.id}</span>
                  <span className={`font-medium ${TEXT[OUTCOME_LOOKS[outcome].tone]}`}>
                    {summary ? describeEffect(summary) : "This rule cannot be read"}
                  </span>
                </p>
                {summary?.reason && (
                  <p className="text-sm text-muted">
                    <UntrustedText text={summary.reason} />
                  </p>
                )}
                {form ? (
                  <Conditions form={form} vocabulary={vocabulary} />
                ) : (
                  <CodeBlock label={`Cedar of ${summary?.id ?? "the rule"}`}>
                    <UntrustedText text={sourceOf(rule)} />
                  </CodeBlock>
                )}
                {rule.amounts?.map((amount) => (
                  <p key={amount} className="text-xs text-muted">
                    {amount}
                  </p>
                ))}
                {isInForce && summary && canStop(summary) && <RuleHolds rule={summary.id} />}
              </div>
              {actions?.(rule)}
            </li>
          );
        })}
      </ul>
      {(found.length > SHOWN || found.length === 0) && (
        <p className="border-t px-4 py-3 text-sm text-muted">
          {found.length === 0
            ? "No rule holds this text."
            : `Search to see the other ${found.length - SHOWN}.`}
        </p>
      )}
    </>
  );
}
