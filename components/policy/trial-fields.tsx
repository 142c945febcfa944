"use client";

import { Checkbox, Fieldset, SelectField, TextareaField, TextField } from "@/components/ui/field";
import type { Vocabulary } from "@/lib/features/policy";
import { typedJson } from "@/lib/formats/param-values";
import { typedMoney } from "@/lib/formats/typed-money";
import { paramOfType, type Operation } from "@/lib/kernel/catalogue/operation";
import { holdsMoney } from "@/lib/kernel/catalogue/amounts";
import { isSealed, isStructure, type Param } from "@/lib/kernel/catalogue/param";
import { NAME_CHECKS, ORIGINS, SCREENINGS, SOURCES } from "@/lib/kernel/policy/attributes";
import { UNREMARKABLE_PAYEE, type Trial } from "@/lib/kernel/policy/cases";
import type { Refusal } from "@/lib/kernel/refusal";
import { exampleTrial } from "./example-trial";

interface TrialFieldsProps {
  trial: Trial;
  onChange: (trial: Trial) => void;
  vocabulary: Vocabulary;
  refusal: Refusal | undefined;
  /** Also asks for text parameters, which no rule can read. */
  withText?: boolean;
}

const numberOr = (text: string) => (text === "" ? undefined : Number(text));
const withoutUndefined = <T extends object>(fields: T) =>
  Object.fromEntries(Object.entries(fields).filter(([, value]) => value !== undefined)) as T;

/** The facts of an imagined action: everything that a rule can read. */
export function TrialFields({ trial, onChange, vocabulary, refusal, withText }: TrialFieldsProps) {
  const operation: Operation | undefined = vocabulary.operations.find(({ name }) => name === trial.operation);
  const set = (changes: Partial<Trial>) => onChange(withoutUndefined({ ...trial, ...changes }));
  const setPayee = (changes: Trial["payee"]) =>
    set({ payee: withoutUndefined({ ...trial.payee, ...changes }) });
  const errorAt = (field: string) =>
    `${refusal?.field}.`.startsWith(`${field}.`) ? refusal!.message.replace(/^[\w.]+: /, "") : undefined;
  const payee = { ...UNREMARKABLE_PAYEE, ...trial.payee };
  const origins = trial.origins ?? ["author"];

  function paramField(name: string, param: Param) {
    const value = trial.params[name];
    const setValue = (next: Trial["params"][string] | undefined) =>
      set({ params: withoutUndefined({ ...trial.params, [name]: next! }) });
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
          onChange={({ target }) => set({ agent: target.value })}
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
      {operation && paramOfType(operation, "payee") && (
        <details open={refusal?.field?.startsWith("payee") || undefined}>
          <summary className="cursor-pointer py-0.5 text-sm font-medium">About the payee</summary>
          <div className="mt-2 grid grid-cols-2 gap-3 @2xl:grid-cols-3">
            <TextField
              label="Earlier payments"
              type="number"
              min={0}
              placeholder={String(UNREMARKABLE_PAYEE.payments)}
              value={trial.payee?.payments ?? ""}
              error={errorAt("payee.payments")}
              onChange={({ target }) => setPayee({ payments: numberOr(target.value) })}
            />
            <TextField
              label="Days since details were set"
              type="number"
              min={0}
              placeholder={String(UNREMARKABLE_PAYEE.detailsAgeDays)}
              value={trial.payee?.detailsAgeDays ?? ""}
              error={errorAt("payee.detailsAgeDays")}
              onChange={({ target }) => setPayee({ detailsAgeDays: numberOr(target.value) })}
            />
            <TextField
              label="Country"
              value={payee.country}
              error={errorAt("payee.country")}
              onChange={({ target }) => setPayee({ country: target.value.toUpperCase() })}
            />
            <TextField
              label="Groups"
              placeholder="suppliers, utilities"
              value={payee.groups.join(",")}
              error={errorAt("payee.groups")}
              onChange={({ target }) =>
                setPayee({ groups: target.value ? target.value.split(/ *, */) : undefined })
              }
            />
            <SelectField
              label="Name check"
              options={NAME_CHECKS}
              value={payee.nameCheck}
              onChange={({ target }) => setPayee({ nameCheck: target.value as "match" })}
            />
            <SelectField
              label="Screening"
              options={SCREENINGS}
              value={payee.screening}
              onChange={({ target }) => setPayee({ screening: target.value as "clear" })}
            />
            <Checkbox
              className="col-span-2"
              label="Its bank details have been changed"
              checked={payee.detailsChanged}
              onChange={({ target }) => setPayee({ detailsChanged: target.checked || undefined })}
            />
          </div>
        </details>
      )}
      <details>
        <summary className="cursor-pointer py-0.5 text-sm font-medium">About the intent</summary>
        <div className="mt-2 grid grid-cols-2 gap-3 @2xl:grid-cols-3">
          <div>
            <Checkbox
              label="Model on probation"
              checked={trial.probation ?? false}
              onChange={({ target }) => set({ probation: target.checked || undefined })}
            />
            <Checkbox
              label="Duplicate"
              checked={trial.duplicate ?? false}
              onChange={({ target }) => set({ duplicate: target.checked || undefined })}
            />
            <Checkbox
              label="From a sub-agent"
              checked={trial.subAgent ?? false}
              onChange={({ target }) => set({ subAgent: target.checked || undefined })}
            />
          </div>
          <Fieldset label="Origins of the arguments">
            {ORIGINS.map((origin) => (
              <Checkbox
                key={origin}
                label={origin}
                checked={origins.includes(origin)}
                onChange={({ target }) =>
                  set({
                    origins: ORIGINS.filter((each) =>
                      each === origin ? target.checked : origins.includes(each),
                    ),
                  })
                }
              />
            ))}
          </Fieldset>
          <SelectField
            label="Source"
            options={SOURCES}
            value={trial.source ?? "envelope"}
            onChange={({ target }) => set({ source: target.value as "plan" })}
          />
        </div>
      </details>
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
