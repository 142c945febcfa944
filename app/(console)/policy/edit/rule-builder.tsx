"use client";

import { Plus } from "lucide-react";
import { useState } from "react";
import { Button } from "@/components/ui/button";
import { DialogActions } from "@/components/ui/dialog";
import { Checkbox, Fieldset, SelectField, TextField } from "@/components/ui/field";
import { Form, SubmitButton } from "@/components/ui/form";
import type { Vocabulary } from "@/lib/features/policy";
import {
  attributesFor,
  canBeDelayed,
  fromTyped,
  problemsIn,
  ruleText,
  sentenceOf,
  toTyped,
  type Condition,
  type RuleForm,
} from "@/lib/features/policy/browser";
import { idSchema } from "@/lib/kernel/catalogue/names";
import { parseDelay } from "@/lib/kernel/policy/annotations";
import { cedarPathOf } from "@/lib/kernel/policy/attributes";
import type { CaseOutcome } from "@/lib/kernel/policy/cases";
import type { PolicyEngine } from "@/lib/kernel/policy/engine";
import { isRefusal, refuse } from "@/lib/kernel/refusal";
import { blankCondition, ConditionRow } from "./condition-row";
import { StageFields } from "./stage-fields";

const EFFECTS: { value: CaseOutcome; label: string }[] = [
  { value: "hold", label: "Hold for approval" },
  { value: "review", label: "Send to a reviewer panel" },
  { value: "delay", label: "Delay, so that it can be stopped" },
  { value: "flag", label: "Flag for later review" },
  { value: "deny", label: "Deny" },
  { value: "allow", label: "Allow" },
];

interface RuleBuilderProps {
  engine: PolicyEngine;
  vocabulary: Vocabulary;
  initial: RuleForm;
  takenIds: string[];
  onSave: (text: string) => void;
}

const invalid = (field: string | undefined, message: string) =>
  refuse("invalid", "invalid_rule", message, field);

export function RuleBuilder({ engine, vocabulary, initial, takenIds, onSave }: RuleBuilderProps) {
  const { operations, agents, groups, panels, currencies } = vocabulary;
  const [form, setForm] = useState({
    ...initial,
    // One that was made from the rule is made again when the rule is saved.
    reason:
      initial.reason === sentenceOf(initial, attributesFor(initial.operations, vocabulary))
        ? ""
        : initial.reason,
    stages: initial.stages.length > 0 ? initial.stages : [{ groups: groups.slice(0, 1), count: 1 }],
    panel: initial.panel || (panels[0] ?? ""),
  });
  const attributes = attributesFor(form.operations, vocabulary);
  const named = (path: string) => attributes.find((attribute) => attribute.path === path);
  const [typed, setTyped] = useState(() =>
    initial.conditions.map((condition) => toTyped(condition, named(condition.attribute))),
  );
  const set = (changes: Partial<RuleForm>) => setForm({ ...form, ...changes });
  // A condition on a parameter belongs to its one operation.
  const operationIsFixed = typed.some(({ attribute }) => /^(params|record)\./.test(attribute));
  const conditions = typed.map((condition, position) =>
    fromTyped(
      { ...condition, or: position > 0 ? condition.or : undefined },
      named(condition.attribute)!,
      `conditions.${position}`,
    ),
  );
  const fault = conditions.find(isRefusal);
  const whole = { ...form, delay: form.delay.trim(), conditions: conditions as Condition[] };
  const sentence = fault ? "" : sentenceOf(whole, attributes);

  function save() {
    const id = idSchema.safeParse(form.id);
    if (!id.success) return invalid("id", id.error.issues[0]!.message);
    if (takenIds.includes(form.id)) return invalid("id", "Another rule has this name");
    if (form.outcome === "hold" && form.stages.some((stage) => stage.groups.length === 0))
      return invalid("stages", "Choose a group for each stage");
    if (canBeDelayed(form.outcome) && (whole.delay || form.outcome === "delay") && !parseDelay(whole.delay))
      return invalid("delay", "Write it as 30m, 2h or 1d, for at most 30 days");
    if (fault) return fault;
    const text = ruleText({ ...whole, reason: form.reason.trim() || sentence });
    const [problem] = problemsIn(engine, text, vocabulary);
    if (!problem) return onSave(text);
    if (problem.message.startsWith("The reason")) return invalid("reason", problem.message);
    const blamed = typed.findIndex(({ attribute }) =>
      problem.message.startsWith(`${cedarPathOf(attribute)} `),
    );
    return invalid(blamed < 0 ? undefined : `conditions.${blamed}`, problem.message);
  }

  return (
    <Form submit={save}>
      <div className="grid gap-3 sm:grid-cols-2">
        <TextField
          mono
          name="id"
          label="Name"
          hint="Agents get it as the reason's code."
          placeholder="large-payments"
          value={form.id}
          onChange={({ target }) => set({ id: target.value })}
        />
        <SelectField
          label="Agent"
          options={[
            { value: "", label: "Every agent" },
            ...new Set([...agents, initial.agent].filter(Boolean)),
          ]}
          value={form.agent}
          onChange={({ target }) => set({ agent: target.value })}
        />
      </div>
      <Fieldset
        label="Operations"
        hint={
          operationIsFixed
            ? "Remove the conditions on its parameters to choose others."
            : "With none chosen, the rule covers every operation, later ones too."
        }
      >
        <div className="flex flex-wrap gap-x-4">
          {operations.map(({ name }) => (
            <Checkbox
              key={name}
              label={name}
              disabled={operationIsFixed}
              checked={form.operations.includes(name)}
              onChange={({ target }) =>
                set({
                  operations: target.checked
                    ? [...form.operations, name]
                    : form.operations.filter((each) => each !== name),
                })
              }
            />
          ))}
        </div>
      </Fieldset>
      <Fieldset
        label="When all of these hold"
        hint={`An “or” is an alternative to the line above it. Hours and days are those of ${vocabulary.timeZone}.`}
      >
        <div className="space-y-2">
          {typed.map((condition, position) => (
            <ConditionRow
              key={position}
              field={`conditions.${position}`}
              number={position + 1}
              {...{ condition, attributes, currencies }}
              onChange={(next) => setTyped(next ? typed.with(position, next) : typed.toSpliced(position, 1))}
            />
          ))}
          <Button
            size="sm"
            variant="ghost"
            onClick={() => setTyped([...typed, blankCondition(attributes[0]!, currencies)])}
          >
            <Plus aria-hidden /> Add a condition
          </Button>
        </div>
      </Fieldset>
      <div className="grid gap-3 sm:grid-cols-2">
        <SelectField
          label="Then"
          options={EFFECTS.filter(({ value }) => value !== "review" || form.panel)}
          value={form.outcome}
          onChange={({ target }) => set({ outcome: target.value as CaseOutcome })}
        />
        {canBeDelayed(form.outcome) && (
          <TextField
            name="delay"
            label={form.outcome === "delay" ? "Delay" : "Delay afterwards (optional)"}
            placeholder="30m, 2h or 1d"
            value={form.delay}
            onChange={({ target }) => set({ delay: target.value })}
          />
        )}
        {form.outcome === "review" && (
          <SelectField
            label="Panel"
            options={[...new Set([...panels, form.panel])]}
            value={form.panel}
            onChange={({ target }) => set({ panel: target.value })}
          />
        )}
      </div>
      {form.outcome === "hold" && (
        <StageFields stages={form.stages} groups={groups} onChange={(stages) => set({ stages })} />
      )}
      <TextField
        name="reason"
        label="Reason"
        hint="The sentence that the agent and approvers see. Left empty, it is written from the conditions."
        placeholder={sentence}
        maxLength={300}
        value={form.reason}
        onChange={({ target }) => set({ reason: target.value })}
      />
      <DialogActions>
        <SubmitButton>Save to draft</SubmitButton>
      </DialogActions>
    </Form>
  );
}
