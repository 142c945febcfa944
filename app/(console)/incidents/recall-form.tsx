"use client";

import { useRouter } from "next/navigation";
import { useRef, type ReactNode } from "react";
import { Button } from "@/components/ui/button";
import { TextField } from "@/components/ui/field";
import { Form, FormRefusal, SubmitButton } from "@/components/ui/form";
import { typed } from "@/components/ui/form-data";
import { markRecalls } from "./actions";

/** Goes around the table whose ticked payments it marks. */
export function RecallForm({ children }: { children: ReactNode }) {
  const router = useRouter();
  const controls = useRef<HTMLDivElement>(null);
  const form = () => controls.current!.closest("form")!;

  async function submit(data: FormData) {
    const [stage, amount, note] = ["stage", "amount", "note"].map((name) => typed(data, name));
    const refused = await markRecalls({ intents: data.getAll("intent"), stage, amount, note });
    if (refused) return refused;
    form().reset();
    router.refresh();
  }

  function tickUnmarked() {
    for (const box of form().querySelectorAll<HTMLInputElement>("[name=intent]"))
      box.checked = "unmarked" in box.dataset;
  }

  return (
    // Enter in a field would press the first button, which may not be what is meant.
    <Form
      submit={submit}
      placesRefusal
      className=""
      onKeyDown={(event) =>
        event.key === "Enter" && event.target instanceof HTMLInputElement && event.preventDefault()
      }
    >
      <div ref={controls} className="space-y-3 border-b p-4 print:hidden">
        <div className="grid gap-3 sm:grid-cols-[2fr_1fr]">
          <TextField name="note" label="Note" hint="Such as the bank’s case number." maxLength={2000} />
          <TextField
            name="amount"
            label="Amount recovered"
            hint="If only part of one payment came back."
            inputMode="decimal"
          />
        </div>
        <div className="flex flex-wrap items-center gap-2">
          <Button onClick={tickUnmarked}>Tick all not yet marked</Button>
          <span className="ml-2 text-sm text-muted">Mark those ticked as</span>
          <SubmitButton variant="secondary" name="stage" value="asked">
            Recall asked for
          </SubmitButton>
          <SubmitButton variant="secondary" name="stage" value="recovered">
            Recovered
          </SubmitButton>
          <SubmitButton variant="secondary" name="stage" value="refused">
            Recall refused
          </SubmitButton>
        </div>
        <FormRefusal />
      </div>
      {children}
    </Form>
  );
}
