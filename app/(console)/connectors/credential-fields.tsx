"use client";

import { useState } from "react";
import { Checkbox, SelectField, TextField } from "@/components/ui/field";
import { typed } from "@/components/ui/form-data";
import type { HttpConnector } from "@/lib/kernel/catalogue/outside-connector";
import { CREDENTIALS_IN, TLS_PARTS } from "./wording";

/** `SHOP_KEY` becomes `${secrets.SHOP_KEY}`. Anything else, such as a pasted secret, is left to be refused. */
const referenceTo = (name: string | undefined) => (name && /^\w+$/.test(name) ? `\${secrets.${name}}` : name);
const nameIn = (reference: string | undefined) => reference?.slice("${secrets.".length, -1);

export function typedCredentials(data: FormData): object {
  const field = (name: string) => typed(data, `connector.${name}`);
  const params = field("oauth2.params");
  const tls = Object.keys(TLS_PARTS).flatMap((part) =>
    field(`tls.${part}`) ? [[part, referenceTo(field(`tls.${part}`))]] : [],
  );
  return {
    oauth2: field("oauth2.tokenUrl") && {
      tokenUrl: field("oauth2.tokenUrl"),
      clientId: field("oauth2.clientId"),
      clientSecret: referenceTo(field("oauth2.clientSecret")),
      credentialsIn: field("oauth2.credentialsIn") === "body" ? "body" : undefined,
      scope: field("oauth2.scope"),
      params: params && Object.fromEntries(new URLSearchParams(params)),
    },
    tls: tls.length > 0 ? Object.fromEntries(tls) : undefined,
  };
}

export function CredentialFields({ connector }: { connector: HttpConnector | undefined }) {
  const { oauth2, tls } = connector ?? {};
  const [hasOAuth, setHasOAuth] = useState(oauth2 !== undefined);
  const [hasTls, setHasTls] = useState(tls !== undefined);
  return (
    <>
      <Checkbox
        label="It needs an OAuth 2 access token"
        checked={hasOAuth}
        onChange={({ target }) => setHasOAuth(target.checked)}
      />
      {hasOAuth && (
        <div className="grid items-start gap-4 sm:grid-cols-2">
          <TextField
            name="connector.oauth2.tokenUrl"
            label="Token endpoint"
            defaultValue={oauth2?.tokenUrl}
            mono
            required
          />
          <TextField
            name="connector.oauth2.clientId"
            label="Client id"
            defaultValue={oauth2?.clientId}
            mono
            required
          />
          <TextField
            name="connector.oauth2.clientSecret"
            label="Name of the client secret"
            hint="BANK reads the server’s variable PROCURA_SECRET_BANK."
            defaultValue={nameIn(oauth2?.clientSecret)}
            mono
          />
          <SelectField
            name="connector.oauth2.credentialsIn"
            label="The id and secret go"
            options={Object.entries(CREDENTIALS_IN).map(([value, label]) => ({ value, label }))}
            defaultValue={oauth2?.credentialsIn}
          />
          <TextField name="connector.oauth2.scope" label="Scope" defaultValue={oauth2?.scope} mono />
          <TextField
            name="connector.oauth2.params"
            label="Further fields"
            hint="As in audience=payments&tenant=7."
            defaultValue={new URLSearchParams(oauth2?.params).toString()}
            mono
          />
        </div>
      )}
      <Checkbox
        label="It needs a client certificate, or has its own certificate authority"
        checked={hasTls}
        onChange={({ target }) => setHasTls(target.checked)}
      />
      {hasTls && (
        <div className="grid items-start gap-4 sm:grid-cols-2">
          {Object.entries(TLS_PARTS).map(([part, what]) => (
            <TextField
              key={part}
              name={`connector.tls.${part}`}
              label={`Name of the ${what.toLowerCase()}`}
              hint={part === "cert" ? "CERT reads PEM from the variable PROCURA_SECRET_CERT." : undefined}
              defaultValue={nameIn(tls?.[part as keyof typeof tls])}
              mono
            />
          ))}
        </div>
      )}
    </>
  );
}
