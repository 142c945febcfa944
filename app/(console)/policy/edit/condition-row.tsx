import { clsx } from "clsx";
import { X } from "lucide-react";
import { Button } from "@/components/ui/button";
import { Input, Select } from "@/components/ui/control";
import { Checkbox } from "@/components/ui/field";
import { useFieldError } from "@/components/ui/form";
import { TEST_WORDS, testsOf, type Test, type TypedCondition } from "@/lib/features/policy/browser";
import type { Attribute } from "@/lib/kernel/policy/attributes";

export function blankCondition(attribute: Attribute, currencies: string[]): TypedCondition {
  const { path, type, unit } = attribute;
  const currency = type === "minor" ? (unit ?? currencies[0] ?? "EUR") : "";
  return {
    attribute: path,
    test: testsOf(attribute)[0]!,
    texts: type === "boolean" ? ["true"] : [],
    currency,
  };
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

const AMOUNT_HINTS: Record<string, string> = {
  base: "Other currencies count at the realm’s rates. One with no rate is held.",
  inEuros: "Other currencies count at the realm’s rates, or at a rough fixed rate where it has none.",
};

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
  const attribute = attributes.find(({ path }) => path === condition.attribute)!;
  const { type, values, unit } = attribute;
  const { texts, currency } = condition;
  const set = (changes: Partial<TypedCondition>) => onChange({ ...condition, ...changes });
  const value = {
    "aria-label": "Value",
    "aria-invalid": Boolean(error),
    value: texts[0] ?? "",
    onChange: ({ target }: { target: { value: string } }) => set({ texts: [target.value] }),
  };
  return (
    <div
      role="group"
      aria-label={`Condition ${number}`}
      data-field={field}
      className={clsx(
        "flex items-start gap-1 rounded-md bg-canvas p-2",
        number > 1 && condition.or && "ml-6",
      )}
    >
      <div className="flex min-w-0 flex-1 flex-wrap items-center gap-2">
        {number > 1 && (
          <Select
            aria-label="Joined by"
            options={["and", "or"]}
            value={condition.or ? "or" : "and"}
            onChange={({ target }) => set({ or: target.value === "or" || undefined })}
          />
        )}
        <Select
          aria-label="Attribute"
          className="w-56 grow sm:grow-0"
          options={attributes.map(({ path, label }) => ({ value: path, label }))}
          value={condition.attribute}
          onChange={({ target }) =>
            set(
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
            options={testsOf(attribute).map((test) => ({ value: test, label: TEST_WORDS[test] }))}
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
        {unit && <span className="text-sm">{unit}</span>}
        {type === "minor" && !unit && (
          <Select
            aria-label="Unit"
            className="w-24"
            options={[...new Set([...currencies, currency])]}
            value={currency}
            onChange={({ target }) => set({ currency: target.value })}
          />
        )}
        {values?.map((choice) => (
          <Checkbox
            key={choice}
            label={choice || "not set"}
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
            {AMOUNT_HINTS[condition.attribute] ?? `Applies to amounts in ${currency} only.`}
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
