import { AttributeField, typedValue } from "@/components/attributes/attribute-field";
import { HOLDERS, type Declared } from "@/lib/kernel/attributes/declared";
import { DECLARED_UNDER } from "@/lib/kernel/policy/attributes";
import { withoutUndefined, type TrialPartProps } from "./trial-changes";

export function TrialAttributes({ trial, shown, set, declared }: TrialPartProps & { declared: Declared }) {
  const fields = HOLDERS.flatMap((holder) =>
    Object.entries(declared[holder]).map(([name, type]) => {
      const values = shown.attributes?.[holder];
      const change = (text: string) =>
        withoutUndefined({ ...values, [name]: text === "" ? undefined : typedValue(type, text) });
      return (
        <AttributeField
          key={`${holder} ${name}`}
          label={`${DECLARED_UNDER[holder][1]}’s ${name}`}
          type={type}
          value={String(values?.[name] ?? "")}
          onChange={({ target }) =>
            set({ attributes: { ...trial.attributes, [holder]: change(target.value) } })
          }
        />
      );
    }),
  );
  if (fields.length === 0) return null;
  return (
    <details>
      <summary className="cursor-pointer py-0.5 text-sm font-medium">Attributes</summary>
      <div className="mt-2 grid grid-cols-2 gap-3 @2xl:grid-cols-3">{fields}</div>
    </details>
  );
}
