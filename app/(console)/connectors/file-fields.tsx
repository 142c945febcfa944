"use client";

import { SelectField, TextField } from "@/components/ui/field";
import { typed } from "@/components/ui/form-data";
import type { ConnectorSettings } from "@/lib/kernel/catalogue/connector";
import { PROFILES } from "./wording";

type FileBank = Extract<ConnectorSettings, { type: "iso20022" }>;

const CUSTOMER = {
  customerId: "Customer id",
  customerIdScheme: "Its scheme",
  customerIdIssuer: "Its issuer",
};
const ADDRESS = {
  street: "Street",
  building: "Building",
  postCode: "Post code",
  town: "Town",
  region: "Region",
  country: "Country code",
};

function filledIn(data: FormData, prefix: string, names: string[]) {
  const fields = names.map((name) => [name, typed(data, `${prefix}.${name}`)]);
  return Object.fromEntries(fields.filter(([, value]) => value));
}

export function typedFileSettings(data: FormData): object {
  const address = filledIn(data, "connector.debtorAddress", Object.keys(ADDRESS));
  const instrument = typed(data, "connector.localInstrument");
  return {
    ...filledIn(data, "connector", ["version", "profile", ...Object.keys(CUSTOMER)]),
    ...(instrument && { localInstrument: { [String(data.get("instrumentForm"))]: instrument } }),
    ...(Object.keys(address).length > 0 && { debtorAddress: { town: "", country: "", ...address } }),
  };
}

function Texts({
  prefix,
  labels,
  values,
}: {
  prefix: string;
  labels: Record<string, string>;
  values?: object;
}) {
  return (
    <div className="grid gap-4 sm:grid-cols-3">
      {Object.entries(labels).map(([name, label]) => (
        <TextField
          key={name}
          name={`${prefix}.${name}`}
          label={label}
          defaultValue={(values as Record<string, string> | undefined)?.[name]}
          autoComplete="off"
        />
      ))}
    </div>
  );
}

export function FileFields({ bank, versions }: { bank: FileBank | undefined; versions: readonly string[] }) {
  const [form = "code", instrument] = Object.entries(bank?.localInstrument ?? {})[0] ?? [];
  return (
    <>
      <div className="grid gap-4 sm:grid-cols-2">
        <SelectField
          name="connector.version"
          label="File version"
          hint="Ask your bank which it takes."
          options={versions.map((value) => ({ value, label: value }))}
          defaultValue={bank?.version}
        />
        <SelectField
          name="connector.profile"
          label="Profile"
          hint="Which characters and lengths the bank takes."
          options={Object.entries(PROFILES).map(([value, label]) => ({ value, label }))}
          defaultValue={bank?.profile}
        />
      </div>
      <fieldset className="space-y-4 rounded-md border p-3">
        <legend className="px-1 text-sm font-medium">Only if your bank asks for them</legend>
        <Texts prefix="connector" labels={CUSTOMER} values={bank} />
        <div className="grid gap-4 sm:grid-cols-3">
          <TextField name="connector.localInstrument" label="Local instrument" defaultValue={instrument} />
          <SelectField
            name="instrumentForm"
            label="Written as"
            options={[
              { value: "code", label: "A code, such as INST" },
              { value: "proprietary", label: "The bank’s own name" },
            ]}
            defaultValue={form}
          />
        </div>
        <p className="text-sm text-muted">Your own address, as the payer:</p>
        <Texts prefix="connector.debtorAddress" labels={ADDRESS} values={bank?.debtorAddress} />
      </fieldset>
    </>
  );
}
