"use client";

import { useState } from "react";
import { SelectField, TextField } from "@/components/ui/field";
import { typed } from "@/components/ui/form-data";
import type { BankAccount } from "@/lib/kernel/catalogue/bank-account";

type Scheme = BankAccount["scheme"];

const SCHEMES: Record<Scheme, { label: string; fields: Record<string, string> }> = {
  iban: { label: "IBAN", fields: { iban: "IBAN", bic: "BIC (optional)" } },
  uk: {
    label: "UK sort code and account",
    fields: { sortCode: "Sort code", accountNumber: "Account number" },
  },
  us: {
    label: "US routing and account",
    fields: { routingNumber: "Routing number", accountNumber: "Account number" },
  },
};

/** What `BankAccountFields` holds. It has not been validated. */
export function typedAccount(data: FormData) {
  const scheme = typed(data, "account.scheme") as Scheme;
  const fields = Object.keys(SCHEMES[scheme].fields).map((name) => [
    name,
    typed(data, `account.${name}`) ?? (name === "bic" ? undefined : ""),
  ]);
  return { scheme, ...Object.fromEntries(fields) };
}

export function BankAccountFields({ account, onChange }: { account?: BankAccount; onChange?: () => void }) {
  const [scheme, setScheme] = useState(account?.scheme ?? "iban");
  return (
    <div className="space-y-4" onChange={onChange}>
      <SelectField
        name="account.scheme"
        label="Kind of number"
        value={scheme}
        onChange={({ target }) => setScheme(target.value as Scheme)}
        options={Object.entries(SCHEMES).map(([value, { label }]) => ({ value, label }))}
      />
      {Object.entries(SCHEMES[scheme].fields).map(([name, label]) => (
        <TextField
          key={name}
          name={`account.${name}`}
          label={label}
          mono
          autoComplete="off"
          required={name !== "bic"}
          defaultValue={(account as Record<string, string> | undefined)?.[name]}
        />
      ))}
    </div>
  );
}
