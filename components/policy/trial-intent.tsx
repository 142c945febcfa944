import { Checkbox, Fieldset, SelectField, TextField } from "@/components/ui/field";
import { WEEKDAYS } from "@/lib/kernel/calendar/calendar";
import { ORIGINS, SOURCES } from "@/lib/kernel/policy/attributes";
import { UNREMARKABLE_TIME, type Trial } from "@/lib/kernel/policy/cases";
import { errorIn, numberOr, withoutUndefined, type TrialPartProps } from "./trial-changes";

const HOURS = Array.from({ length: 24 }, (_unused, hour) => String(hour));

export function TrialIntent({ trial, shown, set, refusal, timeZone }: TrialPartProps & { timeZone: string }) {
  const origins = trial.origins ?? ["author"];
  const time = { ...UNREMARKABLE_TIME, ...shown.time };
  const setTime = (changes: Trial["time"]) => set({ time: { ...trial.time, ...changes } });
  const setCase = (changes: Trial["businessCase"]) =>
    set({ businessCase: withoutUndefined({ ...trial.businessCase, ...changes }) });
  return (
    <details>
      <summary className="cursor-pointer py-0.5 text-sm font-medium">About the intent</summary>
      <div className="mt-2 grid grid-cols-2 gap-3 @2xl:grid-cols-3">
        <div>
          <Checkbox
            label="Model on probation"
            checked={trial.probation ?? false}
            onChange={({ target }) => set({ probation: target.checked || undefined })}
          />
          <Checkbox
            label="Duplicate"
            checked={trial.duplicate ?? false}
            onChange={({ target }) => set({ duplicate: target.checked || undefined })}
          />
          <Checkbox
            label="From a sub-agent"
            checked={trial.subAgent ?? false}
            onChange={({ target }) => set({ subAgent: target.checked || undefined })}
          />
          <Checkbox
            label="With a business case"
            checked={trial.businessCase?.present ?? false}
            onChange={({ target }) => setCase({ present: target.checked })}
          />
          <Checkbox
            label="On a business day"
            checked={time.businessDay}
            onChange={({ target }) => setTime({ businessDay: target.checked })}
          />
        </div>
        <Fieldset label="Origins of the arguments">
          {ORIGINS.map((origin) => (
            <Checkbox
              key={origin}
              label={origin}
              checked={origins.includes(origin)}
              onChange={({ target }) =>
                set({
                  origins: ORIGINS.filter((each) =>
                    each === origin ? target.checked : origins.includes(each),
                  ),
                })
              }
            />
          ))}
        </Fieldset>
        <SelectField
          label="Source"
          options={SOURCES}
          value={trial.source ?? "envelope"}
          onChange={({ target }) => set({ source: target.value as "plan" })}
        />
        <TextField
          label="Documents"
          type="number"
          min={0}
          placeholder="0"
          value={trial.businessCase?.documents ?? ""}
          error={errorIn(refusal, "businessCase")}
          onChange={({ target }) => setCase({ documents: numberOr(target.value) })}
        />
        <SelectField
          label={`Hour in ${timeZone}`}
          options={HOURS}
          value={time.hour}
          onChange={({ target }) => setTime({ hour: Number(target.value) })}
        />
        <SelectField
          label="Day of the week"
          options={WEEKDAYS}
          value={time.weekday}
          onChange={({ target }) => setTime({ weekday: target.value as "mon" })}
        />
      </div>
    </details>
  );
}
