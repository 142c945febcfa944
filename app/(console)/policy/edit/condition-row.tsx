import { X } from "lucide-react";
import { Button } from "@/components/ui/button";
import { Input, Select } from "@/components/ui/control";
import { Checkbox } from "@/components/ui/field";
import { useFieldError } from "@/components/ui/form";
import { TEST_WORDS, TESTS, type Test, type TypedCondition } from "@/lib/features/policy/browser";
import type { Attribute } from "@/lib/kernel/policy/attributes";

export function blankCondition({ path, type }: Attribute, currencies: string[]): TypedCondition {
  const currency = type === "minor" ? (currencies[0] ?? "EUR") : "";
  return { attribute: path, test: TESTS[type][0]!, texts: type === "boolean" ? ["true"] : [], currency };
}

interface ConditionRowProps {
  field: string;
  number: number;
  condition: TypedCondition;
  attributes: Attribute[];
  currencies: string[];
  /** Called with nothing to remove the condition. */
  onChange: (condition?: TypedCondition) => void;
}

const YES_OR_NO = [
  { value: "true", label: "Yes" },
  { value: "false", label: "No" },
];

export function ConditionRow({
  field,
  number,
  condition,
  attributes,
  currencies,
  onChange,
}: ConditionRowProps) {
  const error = useFieldError(field);
  const { type, values } = attributes.find(({ path }) => path === condition.attribute)!;
  const { texts, currency } = condition;
  const set = (changes: Partial<TypedCondition>) => onChange({ ...condition, ...changes });
  const value = {
    "aria-label": "Value",
    "aria-invalid": Boolean(error),
    value: texts[0] ?? "",
    onChange: ({ target }: { target: { value: string } }) => set({ texts: [target.value] }),
  };
  const units = [...new Set([...currencies, currency || "EUR"])].map((code) => ({
    value: code,
    label: code,
  }));
  return (
    <div
      role="group"
      aria-label={`Condition ${number}`}
      data-field={field}
      className="flex items-start gap-1 rounded-md bg-canvas p-2"
    >
      <div className="flex min-w-0 flex-1 flex-wrap items-center gap-2">
        <Select
          aria-label="Attribute"
          className="w-56 grow sm:grow-0"
          options={attributes.map(({ path, label }) => ({ value: path, label }))}
          value={condition.attribute}
          onChange={({ target }) =>
            onChange(
              blankCondition(
                attributes.find(({ path }) => path === target.value)!,
                currencies,
              ),
            )
          }
        />
        {type !== "boolean" && (
          <Select
            aria-label="Test"
            options={TESTS[type].map((test) => ({ value: test, label: TEST_WORDS[test] }))}
            value={condition.test}
            onChange={({ target }) => set({ test: target.value as Test })}
          />
        )}
        {type === "boolean" && <Select {...value} options={YES_OR_NO} />}
        {type !== "boolean" && !values && (
          <Input
            {...value}
            className="flex-1 basis-24"
            placeholder={type.startsWith("string") ? "One or more, with commas" : ""}
          />
        )}
        {type === "minor" && (
          <Select
            aria-label="Unit"
            className="w-24"
            options={[...units, { value: "", label: "minor units of any currency" }]}
            value={currency}
            onChange={({ target }) => set({ currency: target.value })}
          />
        )}
        {values?.map((choice) => (
          <Checkbox
            key={choice}
            label={choice}
            checked={texts.includes(choice)}
            onChange={({ target }) =>
              set({
                texts: values.filter((each) => (each === choice ? target.checked : texts.includes(each))),
              })
            }
          />
        ))}
        {type === "minor" && (
          <p className="w-full text-xs text-muted">
            {currency
              ? `Applies to amounts in ${currency} only. Procura never converts.`
              : "In minor units of any currency: 100000 is 1,000.00 EUR, but 100,000 JPY."}
          </p>
        )}
        {error && (
          <p role="alert" className="w-full text-xs font-medium text-bad">
            {error}
          </p>
        )}
      </div>
      <Button variant="ghost" size="sm" aria-label={`Remove condition ${number}`} onClick={() => onChange()}>
        <X aria-hidden />
      </Button>
    </div>
  );
}
