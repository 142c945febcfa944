"use client";

import { useState } from "react";
import { draftPlainChange } from "@/components/signing/actions";
import { useChange } from "@/components/signing/use-change";
import { Card } from "@/components/ui/card";
import { SelectField, TextareaField, TextField } from "@/components/ui/field";
import { Form, SubmitButton } from "@/components/ui/form";
import { typed } from "@/components/ui/form-data";
import type { Operation } from "@/lib/kernel/catalogue/operation";
import { readJson } from "@/lib/kernel/crypto/json";
import { isRefusal, refuse } from "@/lib/kernel/refusal";
import { CLASSES } from "../wording";
import { NEW_PARAM, paramDraft, repeatedIn, typedParams } from "./param-draft";
import { ParamRows } from "./param-row";
import { Safeguards, typedSafeguards } from "./safeguards";

interface OperationFormProps {
  current?: { definition: Operation; replaces: number };
  connectors: { id: string; type: string }[];
  /** Of the operations that exist. */
  names: string[];
}

/** The member of a definition that says how each type of connector performs it. */
const CALLS: Record<
  string,
  { member: "http" | "tool"; label: string; hint: string; example: object } | undefined
> = {
  http: {
    member: "http",
    label: "HTTP request",
    hint: "JSON, which agents never see. List the answers that mean executed, failed, retry (not performed, send again) and pending (accepted, follow it with a lookup).",
    example: {
      method: "POST",
      path: "/waivers",
      body: { id: "${intent.id}" },
      executed: [201],
      failed: [422],
      retry: [429],
    },
  },
  mcp: {
    member: "tool",
    label: "Tool call",
    hint: "JSON. Agents never see it.",
    example: { name: "waive_fee", pin: "", arguments: {} },
  },
};

export function OperationForm({ connectors, names, ...props }: OperationFormProps) {
  const propose = useChange();
  const [current] = useState(props.current);
  const initial = current?.definition;
  const [params, setParams] = useState(
    initial?.order.map((name) => paramDraft(name, initial.params[name]!)) ?? [NEW_PARAM],
  );
  const [kind, setKind] = useState<string>(initial?.class ?? "emit");
  // The built-in connectors perform only their own operations.
  const usable = connectors.filter(
    ({ id, type }) => id === initial?.connector || !["register", "providers"].includes(type),
  );
  const [connector, setConnector] = useState(initial?.connector ?? usable[0]?.id);
  const call = CALLS[usable.find(({ id }) => id === connector)?.type ?? ""];

  async function submit(data: FormData) {
    const field = (name: string) => typed(data, `operation.${name}`);
    const name = initial?.name ?? field("name")!;
    if (!initial && names.includes(name))
      return refuse(
        "conflict",
        "already_exists",
        "This operation exists. Open it to make a new version",
        "operation.name",
      );
    const order = params.map((param) => param.name);
    const repeated = repeatedIn(params, "operation.params");
    if (repeated) return refuse("invalid", "invalid_change", "Two parameters have this name", repeated);
    const request = call && readJson(field(call.member) ?? "");
    if (isRefusal(request)) return { ...request, field: `operation.${call!.member}` };
    const lookUp = call && field("record") ? readJson(field("record")!) : undefined;
    if (isRefusal(lookUp)) return { ...lookUp, field: "operation.record" };

    const operation = {
      // Whatever this form has no field for stays as it is.
      ...initial,
      ...{ http: undefined, tool: undefined },
      ...{
        name,
        title: field("title") ?? "",
        description: field("description") ?? "",
        class: kind,
        inverse: field("inverse"),
        connector,
        order,
      },
      service: connector === initial?.connector ? initial?.service : undefined,
      params: typedParams(params),
      ...typedSafeguards(data),
      record: lookUp?.value,
      ...(call && { [call.member]: request?.value }),
    };
    return propose(await draftPlainChange({ kind: "operation.define", operation }, current?.replaces ?? 0));
  }

  return (
    <Form submit={submit} className="max-w-4xl space-y-5">
      <Card title="Operation">
        <div className="grid gap-4 sm:grid-cols-2">
          <TextField
            name="operation.title"
            label="Title"
            placeholder="Waive a fee"
            required
            defaultValue={initial?.title}
          />
          <TextField
            name="operation.name"
            label="Name for programs"
            placeholder="fees.waive"
            required
            mono
            disabled={Boolean(initial)}
            defaultValue={initial?.name}
          />
        </div>
        <TextareaField
          name="operation.description"
          label="Description"
          hint="Agents read this to decide when to use it."
          rows={2}
          defaultValue={initial?.description}
        />
        <div className="grid gap-4 sm:grid-cols-3">
          <SelectField
            name="operation.connector"
            label="Performed by"
            options={usable.map(({ id }) => id)}
            value={connector}
            onChange={({ target }) => setConnector(target.value)}
          />
          <SelectField
            name="operation.class"
            label="Class"
            options={Object.entries(CLASSES).map(([value, label]) => ({ value, label }))}
            value={kind}
            onChange={({ target }) => setKind(target.value)}
          />
          {kind === "effect" && (
            <SelectField
              name="operation.inverse"
              label="Undone by"
              options={names}
              defaultValue={initial?.inverse}
            />
          )}
        </div>
        {call && (
          <TextareaField
            key={call.member}
            name={`operation.${call.member}`}
            label={call.label}
            hint={call.hint}
            mono
            rows={10}
            defaultValue={JSON.stringify(initial?.[call.member] ?? call.example, null, 2)}
          />
        )}
        {call && (
          <TextareaField
            name="operation.record"
            label="Record to look up first"
            hint="Optional JSON: the key, the path or tool, the facts, and the fact that caps all actions on a record."
            mono
            rows={4}
            defaultValue={initial?.record && JSON.stringify(initial.record, null, 2)}
          />
        )}
      </Card>
      <Card title="Parameters" description="An intent with any other parameter is refused.">
        <ParamRows at="operation.params" depth={0} values={params} onChange={setParams} />
      </Card>
      <Safeguards isRead={kind === "read"} params={params} initial={initial} />
      <SubmitButton>Sign and propose</SubmitButton>
    </Form>
  );
}
