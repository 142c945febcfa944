"use client";

import { TextareaField, TextField } from "@/components/ui/field";
import { typed } from "@/components/ui/form-data";
import { readHeaderLines } from "@/lib/formats/header-lines";
import type { ConnectorSettings } from "@/lib/kernel/catalogue/connector";
import type { OutsideConnector } from "@/lib/kernel/catalogue/outside-connector";
import { isRefusal, type Refusal } from "@/lib/kernel/refusal";
import { CredentialFields, typedCredentials } from "./credential-fields";
import { McpFields, typedMcp } from "./mcp-fields";
import { headerLines } from "./wording";

type Kind = OutsideConnector["type"];

const ADDRESS_HINTS: Record<Kind, string> = {
  http: "Each operation’s path is added to this.",
  mcp: "Its streamable HTTP endpoint, unless it is run as a command.",
  executor: "Tokens are posted here.",
};

export const isOutside = (type: string): type is Kind => type in ADDRESS_HINTS;

export async function typedOutside(
  data: FormData,
  type: Kind,
  before: ConnectorSettings | undefined,
): Promise<object | Refusal> {
  const read = readHeaderLines(String(data.get("connector.headers")).split("\n"));
  if (isRefusal(read)) return { ...read, field: "connector.headers" };
  const pasted = typed(data, "connector.key") ?? "";
  const key = type === "executor" && (await (await import("@/lib/sdk/key-text")).readPublicKey(pasted));
  if (isRefusal(key)) return { ...key, field: "connector.key" };
  const seconds = typed(data, "connector.timeoutSeconds");
  return {
    url: typed(data, "connector.url"),
    ...read,
    timeoutSeconds: seconds && Number(seconds),
    ...(key && { key }),
    ...(type === "http" && typedCredentials(data)),
    ...(type === "mcp" && typedMcp(data, before?.type === "mcp" ? before : undefined)),
  };
}

export function OutsideFields({ type, connector }: { type: Kind; connector: OutsideConnector | undefined }) {
  return (
    <>
      <TextField
        name="connector.url"
        label="Address"
        hint={ADDRESS_HINTS[type]}
        defaultValue={connector?.url}
        mono
        required={type !== "mcp"}
      />
      {type === "mcp" && <McpFields connector={connector?.type === "mcp" ? connector : undefined} />}
      {type === "executor" && (
        <TextareaField
          name="connector.key"
          label="Public key"
          hint="The JWK that procura keygen printed. Only its holder can spend this connector’s tokens."
          defaultValue={connector?.type === "executor" ? JSON.stringify(connector.key) : ""}
          mono
          required
        />
      )}
      <TextareaField
        name="connector.headers"
        label="Headers"
        hint="One a line. These are logged, so name a secret instead of pasting it: Authorization: Bearer ${secrets.FEES} reads the server’s variable PROCURA_SECRET_FEES."
        defaultValue={headerLines(connector?.headers)}
        mono
      />
      {type === "http" && <CredentialFields connector={connector?.type === "http" ? connector : undefined} />}
      <TextField
        name="connector.timeoutSeconds"
        label="Timeout in seconds"
        hint="After this long without an answer the outcome is unknown. The default is 20."
        type="number"
        defaultValue={connector?.timeoutSeconds}
      />
    </>
  );
}
