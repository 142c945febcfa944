"use client";

import { useQuery } from "@tanstack/react-query";
import { Fieldset } from "@/components/ui/field";
import { typed } from "@/components/ui/form-data";
import type { AttributeValues, Holder } from "@/lib/kernel/attributes/declared";
import { isRefusal } from "@/lib/kernel/refusal";
import { readDeclared } from "./actions";
import { AttributeField, typedValue } from "./attribute-field";

/** Fields for the attributes that the realm declares. Until they are shown, `read` leaves the values as they are. */
export function useAttributeFields(holder: Holder, held: AttributeValues | undefined) {
  const { data } = useQuery({ queryKey: ["attributes"], queryFn: () => readDeclared(), gcTime: 0 });
  const types = Object.entries(data && !isRefusal(data) ? data[holder] : {});
  const prefix = holder === "payee" ? "payees.0.attributes" : "attributes";

  function read(form: FormData): AttributeValues | undefined {
    if (types.length === 0) return undefined;
    return Object.fromEntries(
      types.flatMap(([name, type]) => {
        const text = typed(form, `${prefix}.${name}`);
        return text ? [[name, typedValue(type, text)]] : [];
      }),
    );
  }

  const fields = types.length > 0 && (
    <Fieldset
      label="Attributes"
      hint="Rules read these. They stay in the log for good, so give nothing personal."
    >
      <div className="grid grid-cols-2 gap-3">
        {types.map(([name, type]) => (
          <AttributeField
            key={name}
            name={`${prefix}.${name}`}
            label={name}
            type={type}
            defaultValue={String(held?.[name] ?? "")}
          />
        ))}
      </div>
    </Fieldset>
  );
  return { fields, read };
}
