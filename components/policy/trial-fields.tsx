"use client";

import { Checkbox, SelectField, TextareaField, TextField } from "@/components/ui/field";
import type { Vocabulary } from "@/lib/features/policy";
import { typedJson } from "@/lib/formats/param-values";
import { typedMoney } from "@/lib/formats/typed-money";
import { paramOfType, type Operation } from "@/lib/kernel/catalogue/operation";
import { holdsMoney } from "@/lib/kernel/catalogue/amounts";
import { isSealed, isStructure, type Param } from "@/lib/kernel/catalogue/param";
import type { Trial } from "@/lib/kernel/policy/cases";
import type { Refusal } from "@/lib/kernel/refusal";
import { exampleTrial } from "./example-trial";
import { TrialAttributes } from "./trial-attributes";
import { errorIn, numberOr, withoutUndefined } from "./trial-changes";
import { TrialIntent } from "./trial-intent";
import { TrialPayee } from "./trial-payee";

interface TrialFieldsProps {
  trial: Trial;
  /** The trial, filled in with what the realm knows. */
  shown?: Trial;
  onChange: (trial: Trial) => void;
  vocabulary: Vocabulary;
  refusal: Refusal | undefined;
  /** Also asks for text parameters, which no rule can read. */
  withText?: boolean;
}

/** The facts of an imagined action: everything that a rule can read. */
export function TrialFields({
  trial,
  shown = trial,
  onChange,
  vocabulary,
  refusal,
  withText,
}: TrialFieldsProps) {
  const operation: Operation | undefined = vocabulary.operations.find(({ name }) => name === trial.operation);
  const set = (changes: Partial<Trial>) => onChange(withoutUndefined({ ...trial, ...changes }));
  const errorAt = (field: string) => errorIn(refusal, field);
  const part = { trial, shown, set, refusal };

  function paramField(name: string, param: Param) {
    const value = trial.params[name];
    const setValue = (next: Trial["params"][string] | undefined) =>
      set({
        params: withoutUndefined({ ...trial.params, [name]: next! }),
        // What was typed about one payee or account says nothing of another.
        ...(param.type === "payee" && { payee: undefined }),
        ...((param.type === "payee" || param.type === "account") && { attributes: undefined }),
      });
    const shared = { label: param.label, error: errorAt(`params.${name}`) };
    if (param.type === "bills" || (isSealed(param) && !holdsMoney(param) && !withText)) return null;
    if (isStructure(param))
      return (
        <TextareaField
          key={`${trial.operation} ${name}`}
          {...shared}
          hint="JSON."
          mono
          defaultValue={value === undefined ? "" : JSON.stringify(value)}
          onChange={({ target }) => setValue(typedJson(target.value))}
        />
      );
    if (param.type === "boolean")
      return (
        <Checkbox
          key={name}
          {...shared}
          checked={value === true}
          onChange={({ target }) => setValue(target.checked)}
        />
      );
    const bound = {
      ...shared,
      value: String(value ?? ""),
      onChange: ({ target }: { target: { value: string } }) =>
        setValue(param.type === "integer" ? numberOr(target.value) : target.value || undefined),
    };
    if (param.type === "choice")
      return (
        <SelectField key={name} {...bound} options={param.optional ? ["", ...param.values] : param.values} />
      );
    const type = { integer: "number", day: "date" }[param.type as string];
    return (
      <TextField
        key={name}
        {...bound}
        type={type}
        onBlur={() =>
          param.type === "money" && value && setValue(typedMoney(String(value), vocabulary.currencies[0]))
        }
        required={withText && !param.optional}
        list={`trial-${param.type}`}
      />
    );
  }

  return (
    <div className="@container space-y-3">
      <div className="grid grid-cols-2 gap-3 @2xl:grid-cols-3">
        <TextField
          label="Agent"
          list="trial-agent"
          value={trial.agent}
          error={errorAt("agent")}
          onChange={({ target }) => set({ agent: target.value, attributes: undefined })}
        />
        <SelectField
          label="Operation"
          options={vocabulary.operations.map(({ name }) => name)}
          value={trial.operation}
          error={errorAt("operation")}
          onChange={({ target }) =>
            set({ ...exampleTrial(vocabulary, target.value), agent: trial.agent, payee: undefined })
          }
        />
        {operation?.order.map((name) => paramField(name, operation.params[name]!))}
        <TextField
          label="Risk score"
          type="number"
          min={0}
          max={100}
          placeholder="0"
          value={trial.risk ?? ""}
          error={errorAt("risk")}
          onChange={({ target }) => set({ risk: numberOr(target.value) })}
        />
      </div>
      {operation && paramOfType(operation, "payee") && <TrialPayee {...part} />}
      <TrialAttributes {...part} declared={vocabulary.attributes} />
      <TrialIntent {...part} timeZone={vocabulary.timeZone} />
      {Object.entries({
        agent: vocabulary.agents,
        account: vocabulary.accounts,
        payee: vocabulary.payees,
      }).map(([kind, ids]) => (
        <datalist key={kind} id={`trial-${kind}`}>
          {ids.map((id) => (
            <option key={id} value={id} />
          ))}
        </datalist>
      ))}
    </div>
  );
}
