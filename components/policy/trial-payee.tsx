import { Checkbox, SelectField, TextField } from "@/components/ui/field";
import { NAME_CHECKS, SCREENINGS } from "@/lib/kernel/policy/attributes";
import { UNREMARKABLE_PAYEE, type Trial } from "@/lib/kernel/policy/cases";
import { errorIn, numberOr, withoutUndefined, type TrialPartProps } from "./trial-changes";

export function TrialPayee({ trial, shown, set, refusal }: TrialPartProps) {
  const payee = { ...UNREMARKABLE_PAYEE, ...shown.payee };
  const setPayee = (changes: Trial["payee"]) =>
    set({ payee: withoutUndefined({ ...trial.payee, ...changes }) });
  const errorAt = (field: string) => errorIn(refusal, field);
  return (
    <details open={refusal?.field?.startsWith("payee") || undefined}>
      <summary className="cursor-pointer py-0.5 text-sm font-medium">About the payee</summary>
      <div className="mt-2 grid grid-cols-2 gap-3 @2xl:grid-cols-3">
        <TextField
          label="Earlier payments"
          type="number"
          min={0}
          placeholder={String(payee.payments)}
          value={trial.payee?.payments ?? ""}
          error={errorAt("payee.payments")}
          onChange={({ target }) => setPayee({ payments: numberOr(target.value) })}
        />
        <TextField
          label="Days since details were set"
          type="number"
          min={0}
          placeholder={String(payee.detailsAgeDays)}
          value={trial.payee?.detailsAgeDays ?? ""}
          error={errorAt("payee.detailsAgeDays")}
          onChange={({ target }) => setPayee({ detailsAgeDays: numberOr(target.value) })}
        />
        <TextField
          label="Median payment"
          placeholder={shown.payee?.median ?? "As this action’s"}
          value={trial.payee?.median ?? ""}
          error={errorAt("payee.median")}
          onChange={({ target }) => setPayee({ median: target.value || undefined })}
        />
        <TextField
          label="Country"
          value={payee.country}
          error={errorAt("payee.country")}
          onChange={({ target }) => setPayee({ country: target.value.toUpperCase() })}
        />
        <TextField
          label="Groups"
          placeholder="suppliers, utilities"
          value={payee.groups.join(",")}
          error={errorAt("payee.groups")}
          onChange={({ target }) => setPayee({ groups: target.value ? target.value.split(/ *, */) : [] })}
        />
        <SelectField
          label="Name check"
          options={NAME_CHECKS}
          value={payee.nameCheck}
          onChange={({ target }) => setPayee({ nameCheck: target.value as "match" })}
        />
        <SelectField
          label="Screening"
          options={SCREENINGS}
          value={payee.screening}
          onChange={({ target }) => setPayee({ screening: target.value as "clear" })}
        />
        <Checkbox
          className="col-span-2"
          label="Its bank details have been changed"
          checked={payee.detailsChanged}
          onChange={({ target }) => setPayee({ detailsChanged: target.checked })}
        />
      </div>
    </details>
  );
}
