import { SelectField, TextField } from "@/components/ui/field";
import type { AttributeType } from "@/lib/kernel/attributes/declared";

interface AttributeFieldProps {
  label: string;
  type: AttributeType;
  name?: string;
  defaultValue?: string;
  value?: string;
  onChange?: (event: { target: { value: string } }) => void;
}

const UNSET = { value: "", label: "Not set" };
const YES_OR_NO = [
  { value: "true", label: "Yes" },
  { value: "false", label: "No" },
];

export function AttributeField({ type, ...field }: AttributeFieldProps) {
  if (type === "text") return <TextField {...field} maxLength={64} />;
  if (type === "integer") return <TextField {...field} type="number" step={1} />;
  return <SelectField {...field} options={[UNSET, ...(type === "boolean" ? YES_OR_NO : type)]} />;
}

/** The value of what the field holds, which is not empty. */
export const typedValue = (type: AttributeType, text: string) =>
  type === "integer" ? Number(text) : type === "boolean" ? text === "true" : text;
