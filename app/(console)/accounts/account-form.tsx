"use client";

import { useState } from "react";
import { useAttributeFields } from "@/components/attributes/use-attribute-fields";
import { BankAccountFields, typedAccount } from "@/components/bank-account-fields";
import { useChange } from "@/components/signing/use-change";
import { DialogActions, DialogButton } from "@/components/ui/dialog";
import { TextField } from "@/components/ui/field";
import { Form, SubmitButton } from "@/components/ui/form";
import { typed } from "@/components/ui/form-data";
import { NameAndId } from "@/components/ui/name-and-id";
import type { AccountView } from "@/lib/features/payees";
import { draftAccountChange } from "./actions";

function AccountForm({ account }: { account?: AccountView }) {
  const propose = useChange();
  const [replaces] = useState(account?.version ?? 0);
  const attributes = useAttributeFields("account", account?.attributes);

  async function submit(data: FormData) {
    const profile = { name: typed(data, "name") ?? "", account: typedAccount(data) };
    return propose(
      await draftAccountChange({
        id: typed(data, "id"),
        currency: typed(data, "currency")?.toUpperCase(),
        profile,
        attributes: attributes.read(data),
        replaces,
      }),
    );
  }

  return (
    <Form submit={submit}>
      <NameAndId
        name={account?.name}
        id={account?.id}
        idHint={account ? undefined : "Agents and grants name the account by this."}
      />
      <TextField
        name="currency"
        label="Currency"
        required
        maxLength={3}
        className="max-w-48"
        defaultValue={account?.currency ?? "EUR"}
      />
      <BankAccountFields account={account?.account} />
      {attributes.fields}
      <DialogActions>
        <SubmitButton>Sign and propose</SubmitButton>
      </DialogActions>
    </Form>
  );
}

export function NewAccount() {
  return (
    <DialogButton variant="primary" label="Register an account" title="Register an account">
      <AccountForm />
    </DialogButton>
  );
}

export function EditAccount({ account }: { account: AccountView }) {
  return (
    <DialogButton size="sm" label="Edit" title={`Edit ${account.name}`}>
      <AccountForm account={account} />
    </DialogButton>
  );
}
