"use client";

import { Card } from "@/components/ui/card";
import { Checkbox, Fieldset, SelectField } from "@/components/ui/field";
import { typed } from "@/components/ui/form-data";
import type { Operation } from "@/lib/kernel/catalogue/operation";
import type { Param } from "@/lib/kernel/catalogue/param";
import { RECORDS } from "../wording";
import { draftHoldsMoney, type ParamDraft } from "./param-draft";

export function typedSafeguards(data: FormData) {
  const amount = typed(data, "operation.exposure");
  const businessKey = data.getAll("businessKey");
  const state = typed(data, "operation.bankRecord");
  return {
    bankRecord: state && { state, name: typed(data, "correctedName"), iban: typed(data, "correctedIban") },
    exposure: amount && { amount, times: typed(data, "times") },
    businessKey: businessKey.length > 0 ? businessKey : undefined,
    schedule: typed(data, "operation.schedule"),
  };
}

export function Safeguards({
  params,
  initial,
  isRead,
}: {
  params: ParamDraft[];
  isRead: boolean;
  initial: Operation | undefined;
}) {
  const named = [...new Set(params.map(({ name }) => name))].filter(Boolean);
  const ofType = (type: Param["type"]) =>
    named.filter((name) => params.find((param) => param.name === name)!.type === type);
  const priced = named.filter((name) => draftHoldsMoney(params.find((param) => param.name === name)!));
  return (
    <Card title="Safeguards">
      <div className="grid gap-4 sm:grid-cols-3">
        <SelectField
          name="operation.exposure"
          label="What can be lost"
          hint="Limits count this, and every amount in a list or an object."
          options={isRead ? [] : priced}
          defaultValue={initial?.exposure?.amount}
        >
          {(priced.length === 0 || isRead) && <option value="">Not priced</option>}
        </SelectField>
        <SelectField
          name="times"
          label="Times"
          hint="For something that repeats."
          options={ofType("integer")}
          defaultValue={initial?.exposure?.times}
        >
          <option value="">Once</option>
        </SelectField>
        <SelectField
          name="operation.schedule"
          label="Waits until"
          hint="A day on which to act."
          options={ofType("day")}
          defaultValue={initial?.schedule}
        >
          <option value="">At once</option>
        </SelectField>
        {ofType("record").length > 0 && (
          <>
            <SelectField
              name="operation.bankRecord"
              label="The bank record is"
              options={Object.entries(RECORDS).map(([value, label]) => ({ value, label }))}
              defaultValue={initial?.bankRecord?.state}
            ></SelectField>
            <SelectField
              name="correctedName"
              label="Corrected name in"
              options={ofType("text")}
              defaultValue={initial?.bankRecord?.name}
            >
              <option value="">None</option>
            </SelectField>
            <SelectField
              name="correctedIban"
              label="Corrected IBAN in"
              hint="An action that corrects either is held."
              options={ofType("text")}
              defaultValue={initial?.bankRecord?.iban}
            >
              <option value="">None</option>
            </SelectField>
          </>
        )}
      </div>
      {named.length > 0 && (
        <Fieldset
          name="operation.businessKey"
          label="Duplicates"
          hint="A second intent that agrees with an earlier one on all of these is held for a person."
        >
          <div className="flex flex-wrap gap-x-5">
            {named.map((name) => (
              <Checkbox
                key={name}
                name="businessKey"
                value={name}
                label={name}
                defaultChecked={initial?.businessKey?.includes(name)}
              />
            ))}
          </div>
        </Fieldset>
      )}
    </Card>
  );
}
