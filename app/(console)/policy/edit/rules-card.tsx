"use client";

import { Code, List, Pencil, Plus, Trash2 } from "lucide-react";
import { useMemo, useState } from "react";
import { Button } from "@/components/ui/button";
import { Card } from "@/components/ui/card";
import { Dialog } from "@/components/ui/dialog";
import { SelectField } from "@/components/ui/field";
import type { Vocabulary } from "@/lib/features/policy";
import {
  attributesFor,
  BLANK_RULE,
  isTypeable,
  outlinePolicy,
  templatesFor,
  withoutRule,
  withRule,
  type RuleOutline,
} from "@/lib/features/policy/browser";
import { cedarPathOf, paramAttributes, realmAttributes } from "@/lib/kernel/policy/attributes";
import type { PolicyProblem } from "@/lib/kernel/policy/contract";
import type { PolicyEngine } from "@/lib/kernel/policy/engine";
import { RuleList } from "../rule-list";
import { CedarEditor } from "./cedar-editor";
import { RuleBuilder } from "./rule-builder";

function namesIn(vocabulary: Vocabulary): string[] {
  const { operations, agents } = vocabulary;
  const attributes = [...realmAttributes(vocabulary), ...operations.flatMap(paramAttributes)];
  return [
    ...new Set(attributes.map(({ path }) => cedarPathOf(path))),
    ...operations.map(({ name }) => `Action::"${name}"`),
    ...agents.map((id) => `Agent::"${id}"`),
    ...["@id", "@reason", "@hold", "@review", "@delay", "@flag"],
  ];
}

interface RulesCardProps {
  engine: PolicyEngine;
  vocabulary: Vocabulary;
  text: string;
  problems: PolicyProblem[];
  onChange: (text: string) => void;
}

/** The form builder and the Cedar editor, over one text. */
export function RulesCard({ engine, vocabulary, text, problems, onChange }: RulesCardProps) {
  const [inCedar, setInCedar] = useState(false);
  const [editing, setEditing] = useState<RuleOutline | "new">();
  const rules = useMemo(
    () => (inCedar ? [] : outlinePolicy(engine, text, vocabulary)),
    [engine, text, vocabulary, inCedar],
  );
  const edited = editing === "new" ? undefined : editing;
  const [template, setTemplate] = useState("");
  const templates = templatesFor(vocabulary);

  function edit(rule: RuleOutline) {
    const { form } = rule;
    const fits = form?.conditions.every((condition) =>
      isTypeable(condition, attributesFor(form.operations, vocabulary)),
    );
    if (fits && !problems.some((problem) => problem.rule === form!.id)) setEditing(rule);
    else setInCedar(true);
  }

  const actionsOn = (rule: RuleOutline) => (
    <div className="flex">
      <Button
        variant="ghost"
        size="sm"
        aria-label={`Edit ${rule.summary?.id ?? "the rule"}`}
        onClick={() => edit(rule)}
      >
        <Pencil aria-hidden />
      </Button>
      <Button
        variant="ghost"
        size="sm"
        aria-label={`Remove ${rule.summary?.id ?? "the rule"}`}
        onClick={() => onChange(withoutRule(text, rule))}
      >
        <Trash2 aria-hidden />
      </Button>
    </div>
  );

  return (
    <Card
      flush
      title="Rules"
      actions={
        <>
          <Button size="sm" onClick={() => setInCedar(!inCedar)}>
            {inCedar ? <List aria-hidden /> : <Code aria-hidden />}{" "}
            {inCedar ? "Show as a list" : "Edit as Cedar"}
          </Button>
          {!inCedar && (
            <Button
              size="sm"
              onClick={() => {
                setTemplate("");
                setEditing("new");
              }}
            >
              <Plus aria-hidden /> Add a rule
            </Button>
          )}
        </>
      }
    >
      {inCedar ? (
        <CedarEditor
          {...{ text, onChange, problems }}
          names={namesIn(vocabulary)}
          base={vocabulary.rates?.base}
        />
      ) : (
        <RuleList {...{ text, rules, vocabulary }} actions={actionsOn} />
      )}
      <div role="status" aria-label="Problems">
        {problems.map(({ line, message }, position) => (
          <p key={position} className="border-t bg-bad-soft px-4 py-2 text-sm wrap-anywhere">
            {line && <span className="font-medium text-bad">Line {line}: </span>}
            {message}
          </p>
        ))}
      </div>
      <Dialog
        wide
        open={editing !== undefined}
        onClose={() => setEditing(undefined)}
        title={edited ? "Edit the rule" : "Add a rule"}
      >
        {!edited && (
          <SelectField
            label="Start from"
            className="mb-4"
            value={template}
            onChange={({ target }) => setTemplate(target.value)}
          >
            <option value="">A blank rule</option>
            {templates.map(({ title, form }) => (
              <option key={title} value={title} disabled={!form}>
                {form ? title : `${title} (declare an attribute first)`}
              </option>
            ))}
          </SelectField>
        )}
        <RuleBuilder
          key={template}
          {...{ engine, vocabulary }}
          initial={edited?.form ?? templates.find(({ title }) => title === template)?.form ?? BLANK_RULE}
          takenIds={rules.flatMap((rule) => (rule !== edited && rule.summary?.id) || [])}
          onSave={(rule) => {
            onChange(withRule(text, rule, edited));
            setEditing(undefined);
          }}
        />
      </Dialog>
    </Card>
  );
}
