"use client";

import { useState } from "react";
import { useChange } from "@/components/signing/use-change";
import { SelectField, TextField } from "@/components/ui/field";
import { Form, SubmitButton } from "@/components/ui/form";
import { typed } from "@/components/ui/form-data";
import type { Grantables } from "@/lib/features/grants";
import type { Allowed } from "@/lib/kernel/grants/terms";
import { dayAt } from "@/lib/kernel/versions/host-time-zones";
import { draftTaskGrant } from "../actions";
import { typedAmount } from "../form/draft";
import { PayeePicker } from "../form/payee-picker";

const LISTED_PAYEES = { parent: undefined, payees: { options: [], any: false } };

export function TaskForm({ grantables, agent }: { grantables: Grantables; agent: string | undefined }) {
  const propose = useChange();
  const { agents, accounts, accountCurrencies, baseCurrency, timeZone, time } = grantables;
  const [payees, setPayees] = useState<Allowed>([]);
  const usual = accounts.find(({ value }) => accountCurrencies[value] === baseCurrency) ?? accounts[0];
  const [account, setAccount] = useState(usual?.value ?? "");
  const currency = accountCurrencies[account];
  const operations = grantables.operations.filter(({ priced, hasPayee }) => priced && hasPayee);

  async function submit(data: FormData) {
    const fields = ["agent", "purpose", "lastDay", "operation"].map((name) => [name, typed(data, name)]);
    const total = typedAmount(typed(data, "total") ?? "", currency);
    return propose(await draftTaskGrant({ ...Object.fromEntries(fields), account, total, payees }));
  }

  return (
    <Form submit={submit}>
      <div className="grid gap-4 sm:grid-cols-2">
        <SelectField name="agent" label="Agent" required options={agents} defaultValue={agent ?? ""}>
          <option value="">Choose an agent</option>
        </SelectField>
        <TextField name="purpose" label="Purpose" required maxLength={140} placeholder="Trip to Lisbon" />
        <TextField
          name="total"
          label={currency ? `Total (${currency})` : "Total"}
          required
          inputMode="decimal"
        />
        <TextField
          name="lastDay"
          type="date"
          label="Last day"
          hint={`It lasts to the end of that day (${timeZone}).`}
          required
          min={dayAt(timeZone, time)}
        />
        <SelectField
          name="account"
          label="Pay from"
          required
          options={accounts}
          value={account}
          onChange={({ target }) => setAccount(target.value)}
        />
        <SelectField
          name="operation"
          label="By"
          options={operations.map(({ name, title }) => ({ value: name, label: title }))}
          defaultValue="payments.send"
        />
      </div>
      <PayeePicker offer={LISTED_PAYEES} name="payees" value={payees} onChange={setPayees} />
      <SubmitButton>Sign and propose</SubmitButton>
    </Form>
  );
}
