import { submitOnCommandEnter } from "@/components/intent/shortcuts";
import { TextareaField } from "@/components/ui/field";
import { refuse, type Refusal } from "@/lib/kernel/refusal";

const IN_THE_CLEAR = "It is logged in the clear and can never be erased, so leave out personal data.";

export function ReasonField({ hint = IN_THE_CLEAR }: { hint?: string }) {
  return (
    <TextareaField
      autoFocus
      name="reason"
      label="Reason"
      hint={hint}
      rows={2}
      maxLength={500}
      onKeyDown={submitOnCommandEnter}
    />
  );
}

export const reasonIn = (data: FormData): string | Refusal =>
  String(data.get("reason")).trim() || refuse("invalid", "reason_needed", "Say why", "reason");
