"use client";

import { useState } from "react";
import { ShiftTable } from "@/components/exposure/shift-table";
import { draftPlainChange } from "@/components/signing/actions";
import { useChange } from "@/components/signing/use-change";
import { Card } from "@/components/ui/card";
import { SelectField, TextField } from "@/components/ui/field";
import { Form, FormRefusal, SubmitButton } from "@/components/ui/form";
import { RestoredNotice, useKeptState } from "@/components/ui/kept-state";
import type { Grantables } from "@/lib/features/grants";
import type { Terms } from "@/lib/kernel/grants/terms";
import { isRefusal } from "@/lib/kernel/refusal";
import { previewChange } from "../actions";
import { permissionDraft, termsDraft, typedTerms, type PermissionDraft, type TermsDraft } from "./draft";
import { LossPreview } from "./loss-preview";
import { offersOf } from "./offer";
import { PermissionEditor } from "./permission-editor";
import { checkReachable } from "./unreachable";
import { ValidityFields } from "./validity-fields";

interface GrantFormProps {
  purpose:
    | { kind: "grant.issue"; parent?: string; agent?: string }
    | { kind: "grant.renew"; grant: string; version: number };
  parent: Terms | undefined;
  initial: Terms;
  grantables: Grantables;
}

export function GrantForm({ parent, initial, grantables, ...props }: GrantFormProps) {
  const propose = useChange();
  // The version is the one that the terms were read at, whatever the page has learnt since.
  const [purpose] = useState(props.purpose);
  const issuing = purpose.kind === "grant.issue";
  const [typed, setTyped, kept] = useKeptState(
    `grant ${JSON.stringify([purpose, parent, initial.permissions])}`,
    {
      draft: termsDraft(initial),
      agent: grantables.agents.find(({ value }) => issuing && value === purpose.agent)?.value ?? "",
    },
  );
  const { draft, agent } = typed;
  const setDraft = (next: TermsDraft) => setTyped({ agent, draft: next });

  const { permissions } = draft;
  const offers = offersOf(grantables, parent, initial);
  const offerFor = (name: string) => offers.find(({ operation }) => operation.name === name)!;
  const addable = offers.filter(
    ({ operation }) => !permissions.some((permission) => permission.operation === operation.name),
  );
  const setPermissions = (next: PermissionDraft[]) => setDraft({ ...draft, permissions: next });
  const changeWith = (terms: object) =>
    issuing
      ? { kind: purpose.kind, parent: purpose.parent, agent, terms }
      : { kind: purpose.kind, grant: purpose.grant, terms };
  const previewable = permissions.length > 0 && (agent || !issuing);

  async function submit() {
    const version = issuing ? undefined : purpose.version;
    const signed =
      checkReachable(permissions, offers) ??
      (await propose(await draftPlainChange(changeWith(typedTerms(draft)), version)));
    return isRefusal(signed) ? signed : kept.forget();
  }

  return (
    <Form
      submit={submit}
      placesRefusal
      isKept
      className="grid items-start gap-5 xl:grid-cols-[minmax(0,1fr)_24rem]"
    >
      <div key={String(kept.isRestored)} className="min-w-0 space-y-5">
        <RestoredNotice {...kept} />
        <Card title="Grant">
          <div className="grid gap-4 sm:grid-cols-2">
            <TextField
              name="terms.label"
              label="Name"
              required
              value={draft.label}
              onChange={({ target }) => setDraft({ ...draft, label: target.value })}
            />
            {issuing && (
              <SelectField
                name="agent"
                label="Agent"
                required
                value={agent}
                onChange={({ target }) => setTyped({ draft, agent: target.value })}
                options={grantables.agents}
              >
                <option value="">Choose an agent</option>
              </SelectField>
            )}
          </div>
          <ValidityFields timeZone={grantables.timeZone} value={draft} parent={parent} onChange={setDraft} />
        </Card>
        {permissions.map((permission, place) => (
          <PermissionEditor
            key={permission.operation}
            name={`terms.permissions.${place}`}
            offer={offerFor(permission.operation)}
            value={permission}
            onChange={(next) => setPermissions(permissions.with(place, next))}
            onRemove={() => setPermissions(permissions.toSpliced(place, 1))}
          />
        ))}
        {addable.length > 0 && (
          <SelectField
            name="terms.permissions"
            label="Add an operation"
            className="sm:max-w-xs"
            value=""
            onChange={({ target }) =>
              setPermissions([...permissions, permissionDraft(offerFor(target.value).initial)])
            }
            options={addable.map(({ operation }) => ({ value: operation.name, label: operation.title }))}
          >
            <option value="">Choose an operation</option>
          </SelectField>
        )}
      </div>
      <Card
        title="Worst-case unattended loss"
        description="Before and after this change."
        className="xl:sticky xl:top-5"
      >
        <LossPreview
          change={previewable ? changeWith(typedTerms({ ...draft, label: "Preview" })) : undefined}
          load={previewChange}
          hasHistory={!issuing}
          prompt="Choose an agent and an operation to see the figures."
        >
          {({ grant, realm }) => (
            <>
              <ShiftTable label="This grant" shift={grant} />
              <ShiftTable label="The whole realm" shift={realm} />
            </>
          )}
        </LossPreview>
        <SubmitButton className="w-full">Sign and propose</SubmitButton>
        <FormRefusal />
      </Card>
    </Form>
  );
}
