"use client";

import { useState } from "react";
import { Card } from "@/components/ui/card";
import { Checkbox, SelectField, TextareaField, TextField } from "@/components/ui/field";
import { Form, SubmitButton } from "@/components/ui/form";
import { typed } from "@/components/ui/form-data";
import { StatusBadge } from "@/components/ui/status-badge";
import { TextLink } from "@/components/ui/text-link";
import type { Connection } from "@/lib/features/grants";
import { exampleValue, typedJson } from "@/lib/formats/param-values";
import { typedMoney } from "@/lib/formats/typed-money";
import { isStructure, type Param } from "@/lib/kernel/catalogue/param";
import type { Status } from "@/lib/kernel/intents/status";
import { refuse, type ExplainedReason } from "@/lib/kernel/refusal";
import type { PrivateKey } from "@/lib/sdk/keys";

type Proposable = Connection["proposable"][number];

function ParamField({ name, param, offer }: { name: string; param: Param; offer: Proposable }) {
  const field = {
    name: `action.params.${name}`,
    label: param.optional ? `${param.label} (optional)` : param.label,
    required: !param.optional,
  };
  if (param.type === "boolean") return <Checkbox {...field} required={false} />;
  if (param.type === "money")
    return <TextField {...field} placeholder={`10.00 ${offer.currency ?? "EUR"}`} />;
  if (isStructure(param) || param.type === "bills")
    return (
      <TextareaField
        {...field}
        hint="JSON."
        mono
        placeholder={JSON.stringify(exampleValue(param, offer.currency))}
      />
    );
  const options = {
    account: offer.accounts,
    payee: offer.payees,
    choice: "values" in param ? param.values : [],
  }[param.type as string];
  if (options)
    return (
      <SelectField {...field} options={options}>
        {param.optional && <option value="">None</option>}
      </SelectField>
    );
  return <TextField {...field} type={{ day: "date", integer: "number" }[param.type as string]} />;
}

function valueOf(param: Param, text: string | undefined, { currency }: Proposable) {
  if (param.type === "boolean") return text !== undefined;
  if (text !== undefined && param.type === "money") return typedMoney(text, currency);
  if (isStructure(param) || param.type === "bills") return typedJson(text ?? "");
  return text !== undefined && param.type === "integer" ? Number(text) : text;
}

/** Proposes as the agent would: an envelope signed with its key, sent to the public API. */
export function TryIntent({
  connection,
  privateKey,
}: {
  connection: Connection;
  privateKey: PrivateKey | undefined;
}) {
  const { file, proposable } = connection;
  const [offer, setOffer] = useState(proposable[0]!);
  // Sending again after a lost answer must find the first intent, so this changes only once there is an answer.
  const [jti, setJti] = useState(() => crypto.randomUUID());
  const [answer, setAnswer] = useState<{ id?: string; status: Status; reasons: ExplainedReason[] }>();
  const { name: operation, order, params } = offer.operation;

  async function submit(data: FormData) {
    if (!privateKey) return refuse("invalid", "invalid_key", "Choose the agent’s private key file first");
    setAnswer(undefined);
    const values = order.map((name) => [
      name,
      valueOf(params[name]!, typed(data, `action.params.${name}`), offer),
    ]);
    const { signingAs } = await import("@/lib/sdk/keys");
    const body = await signingAs(
      file.agent,
      file.aud,
      privateKey,
    )("procura-intent+jwt", {
      jti,
      dryRun: data.has("dryRun"),
      grant: file.grant,
      model: file.model,
      action: { operation, params: Object.fromEntries(values) },
      case: { summary: "Sent from the console, to try this agent’s grant." },
    });
    const request = { method: "POST", headers: { "content-type": "application/jose" }, body };
    const response = await fetch("/api/v1/intents", request);
    const json = await response.json();
    if (response.status < 500) setJti(crypto.randomUUID());
    return response.ok ? setAnswer(json) : refuse("invalid", json.code, json.detail, json.field);
  }

  return (
    <Card
      title="Try it"
      description="Signs an intent with the agent’s key. If it is allowed, it really executes."
    >
      <Form submit={submit}>
        <SelectField
          label="Operation"
          value={operation}
          onChange={({ target }) => setOffer(proposable[target.selectedIndex]!)}
          options={proposable.map((each) => ({ value: each.operation.name, label: each.operation.title }))}
        />
        <div key={operation} className="grid gap-4 sm:grid-cols-2">
          {order.map((name) => (
            <ParamField key={name} name={name} param={params[name]!} offer={offer} />
          ))}
        </div>
        <div className="flex flex-wrap gap-2">
          <SubmitButton variant="secondary" name="dryRun" value="1">
            Dry run
          </SubmitButton>
          <SubmitButton>Send the intent</SubmitButton>
        </div>
      </Form>
      <div role="status" className="space-y-1 text-sm empty:hidden">
        {answer && (
          <>
            <p className="flex items-center gap-2">
              {!answer.id && "It would be"}
              <StatusBadge status={answer.status} />
              {answer.id && <TextLink href={`/intents/${answer.id}`}>Open the intent</TextLink>}
            </p>
            {answer.reasons.map(({ message }, place) => (
              <p key={place} className="text-muted">
                {message}
              </p>
            ))}
          </>
        )}
      </div>
    </Card>
  );
}
