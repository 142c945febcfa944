"use client";

import { useState, type ComponentProps } from "react";
import { useAttributeFields } from "@/components/attributes/use-attribute-fields";
import { BankAccountFields, typedAccount } from "@/components/bank-account-fields";
import { useChange } from "@/components/signing/use-change";
import { DialogActions, DialogButton } from "@/components/ui/dialog";
import { Checkbox, SelectField, TextField } from "@/components/ui/field";
import { Form, SubmitButton, withoutPath } from "@/components/ui/form";
import { typed, typedList } from "@/components/ui/form-data";
import { NameAndId } from "@/components/ui/name-and-id";
import type { PayeeDetails } from "@/lib/kernel/catalogue/bank-account";
import type { PayeeTerms } from "@/lib/kernel/payees/payee-terms";
import { isRefusal } from "@/lib/kernel/refusal";
import { draftPayeeChange } from "./actions";
import { VERIFICATION_OPTIONS } from "./wording";

const ADDRESS = {
  street: "Street",
  building: "Number",
  postCode: "Post code",
  town: "Town",
  region: "Region",
  country: "Country code",
};

interface PayeeFormProps {
  initial?: Partial<
    PayeeDetails & Pick<PayeeTerms, "id" | "groups" | "verification" | "blocked" | "attributes">
  >;
  /** Of the payee that is being edited. */
  version?: number;
}

function typedAddress(data: FormData) {
  const parts = Object.keys(ADDRESS).flatMap((part) => {
    const text = typed(data, `address.${part}`);
    return text ? [[part, text]] : [];
  });
  return parts.length > 0 ? { town: "", country: "", ...Object.fromEntries(parts) } : undefined;
}

function PayeeForm({ initial = {}, version = 0 }: PayeeFormProps) {
  const propose = useChange();
  const [replaces] = useState(version);
  const attributes = useAttributeFields("payee", initial.attributes);
  const [verification, setVerification] = useState<string>(initial.verification ?? "unverified");

  async function submit(data: FormData) {
    const profile = {
      name: typed(data, "name") ?? "",
      account: typedAccount(data),
      address: typedAddress(data),
      email: typed(data, "email"),
    };
    const groups = typedList(data, "groups");
    const draft = await draftPayeeChange({
      id: typed(data, "id"),
      profile,
      groups,
      verification,
      blocked: data.has("blocked"),
      attributes: attributes.read(data),
      replaces,
    });
    return isRefusal(draft) && draft.field?.startsWith("groups.")
      ? { ...draft, message: withoutPath(draft), field: "groups" }
      : propose(draft);
  }

  return (
    <Form submit={submit}>
      <div className="grid gap-x-6 gap-y-4 sm:grid-cols-2">
        <div className="space-y-4">
          <NameAndId
            name={initial.name}
            id={initial.id}
            idHint={
              replaces
                ? undefined
                : "Agents name the payee by this. It stays in the log for good, so for a private person use a number."
            }
          />
          <TextField
            name="groups"
            label="Groups"
            hint="Separated by commas. A grant can name a whole group."
            placeholder="suppliers"
            defaultValue={initial.groups?.join(", ")}
          />
          <TextField
            name="email"
            type="email"
            label="Email (optional)"
            hint="The only address at which agents can mail this payee."
            defaultValue={initial.email}
            autoComplete="off"
          />
          {replaces > 0 && (
            <Checkbox
              name="blocked"
              label="Blocked: deny every action for this payee"
              defaultChecked={initial.blocked}
            />
          )}
        </div>
        <div className="space-y-4">
          {/* How the old number was verified says nothing about a new one. */}
          <BankAccountFields
            account={initial.account}
            onChange={() => replaces && setVerification("unverified")}
          />
          <SelectField
            name="verification"
            label="How the details were verified"
            hint="A call-back goes to a number that you had before."
            options={VERIFICATION_OPTIONS}
            value={verification}
            onChange={({ target }) => setVerification(target.value)}
          />
        </div>
      </div>
      {attributes.fields}
      <details open={Boolean(initial.address)} className="space-y-3">
        <summary className="cursor-pointer py-1 text-sm text-muted">Address (optional)</summary>
        <div className="grid grid-cols-2 gap-4 sm:grid-cols-3">
          {Object.entries(ADDRESS).map(([part, label]) => (
            <TextField
              key={part}
              name={`address.${part}`}
              label={label}
              defaultValue={initial.address?.[part as keyof typeof ADDRESS]}
            />
          ))}
        </div>
      </details>
      <DialogActions>
        <SubmitButton>Sign and propose</SubmitButton>
      </DialogActions>
    </Form>
  );
}

export function PayeeDialog({
  initial,
  version,
  ...dialog
}: PayeeFormProps & Omit<ComponentProps<typeof DialogButton>, "children">) {
  return (
    <DialogButton wide {...dialog}>
      <PayeeForm initial={initial} version={version} />
    </DialogButton>
  );
}
