"use client";

import { RELAY_FIELDS } from "@/components/mail-relay-fields";
import { TextField } from "@/components/ui/field";
import { typed } from "@/components/ui/form-data";
import type { MailRelay } from "@/lib/kernel/catalogue/mail-relay";

export function typedRelay(data: FormData): object {
  const fields = Object.keys(RELAY_FIELDS).map((name) => [name, typed(data, `connector.${name}`)]);
  return Object.fromEntries(fields.filter(([, value]) => value));
}

export function RelayFields({ relay }: { relay: MailRelay | undefined }) {
  return Object.entries(RELAY_FIELDS).map(([name, [label, hint]]) => (
    <TextField
      key={name}
      name={`connector.${name}`}
      label={label}
      hint={hint}
      defaultValue={relay?.[name as keyof MailRelay]}
      required={!label!.endsWith("(optional)")}
      autoComplete="off"
    />
  ));
}
