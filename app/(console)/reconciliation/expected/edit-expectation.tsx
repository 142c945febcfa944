"use client";

import { draftPlainChange } from "@/components/signing/actions";
import { useChange } from "@/components/signing/use-change";
import type { Option } from "@/components/ui/control";
import { DialogActions, DialogButton } from "@/components/ui/dialog";
import { SelectField, TextField } from "@/components/ui/field";
import { Form, SubmitButton } from "@/components/ui/form";
import type { Expectation } from "@/lib/kernel/bank/expectation";

export function EditExpectation({
  accounts,
  expectation,
}: {
  accounts: Option[];
  expectation?: Expectation;
}) {
  const change = useChange();
  const field = (name: keyof Expectation) => ({
    name: `expectation.${name}`,
    defaultValue: expectation?.[name],
  });

  async function submit(data: FormData) {
    const typed = [...data].map(([name, value]) => [name.split(".")[1], String(value).trim()]);
    const filled = Object.fromEntries(typed.filter(([, value]) => value));
    const id = expectation?.id ?? crypto.randomUUID().slice(0, 8);
    return change(await draftPlainChange({ kind: "expectation.set", expectation: { id, ...filled } }));
  }

  return (
    <DialogButton
      size={expectation && "sm"}
      label={expectation ? "Edit" : "New rule"}
      title={expectation ? `Edit ${expectation.label}` : "Expect a kind of debit"}
    >
      <Form submit={submit}>
        <TextField {...field("label")} label="Name" required />
        <SelectField {...field("account")} label="Account" options={accounts} />
        <TextField
          {...field("code")}
          label="Transaction code"
          hint="As a line shows it, or its first parts: ACMT/MDOP/CHRG or ACMT/MDOP."
          mono
        />
        <TextField
          {...field("payee")}
          label="Payee id"
          hint="The registered payee whose account is paid. Give this, the code or both."
          mono
        />
        <div className="grid grid-cols-2 gap-3">
          <TextField {...field("each")} label="Most for one debit" placeholder="50.00 EUR" required />
          <TextField {...field("monthly")} label="Most in a month" placeholder="500.00 EUR" required />
        </div>
        <DialogActions>
          <SubmitButton>Sign and propose</SubmitButton>
        </DialogActions>
      </Form>
    </DialogButton>
  );
}
