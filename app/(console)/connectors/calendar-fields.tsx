"use client";

import { Checkbox, Fieldset, SelectField, TextField } from "@/components/ui/field";
import { typed, typedList } from "@/components/ui/form-data";
import type { Calendar } from "@/lib/kernel/calendar/calendar";
import { cutOffsText, DAYS, SYSTEMS } from "./wording";

const named = (part: keyof Calendar) => `connector.calendar.${part}`;

const SYSTEM_OPTIONS = Object.entries({ "": "None", ...SYSTEMS }).map(([value, label]) => ({ value, label }));

/** The server checks it. */
export function typedCalendar(data: FormData) {
  const cutOffs = typedList(data, named("cutOffByCurrency")).map((item) =>
    item.toUpperCase().split(/\s+(.*)/, 2),
  );
  return {
    timeZone: typed(data, named("timeZone")),
    weekend: data.getAll("weekend"),
    system: typed(data, named("system")),
    holidays: typedList(data, named("holidays")),
    cutOff: typed(data, named("cutOff")),
    cutOffByCurrency: Object.fromEntries(cutOffs.map(([currency, time = ""]) => [currency, time])) as object,
  };
}

export function CalendarFields({ calendar }: { calendar: Calendar | undefined }) {
  const weekend: string[] = calendar?.weekend ?? ["sat", "sun"];
  return (
    <div className="grid gap-4 sm:grid-cols-2">
      <TextField
        name={named("timeZone")}
        label="Time zone"
        hint="As in Europe/Berlin."
        defaultValue={calendar?.timeZone}
        required
      />
      <SelectField
        name={named("system")}
        label="Closing days of"
        options={SYSTEM_OPTIONS}
        defaultValue={calendar?.system}
      />
      <Fieldset name={named("weekend")} label="Closed every" className="sm:col-span-2">
        <div className="flex flex-wrap gap-x-4">
          {Object.entries(DAYS).map(([day, label]) => (
            <Checkbox
              key={day}
              name="weekend"
              value={day}
              label={label}
              defaultChecked={weekend.includes(day)}
            />
          ))}
        </div>
      </Fieldset>
      <TextField
        name={named("cutOff")}
        label="Cut-off"
        hint="Local time, as in 15:30. Empty means midnight."
        defaultValue={calendar?.cutOff}
      />
      <TextField
        name={named("cutOffByCurrency")}
        label="Cut-offs by currency"
        hint="As in USD 14:00, GBP 12:30."
        defaultValue={calendar && cutOffsText(calendar)}
      />
      <TextField
        name={named("holidays")}
        label="Other closing days"
        hint="As in 2027-12-24, 2027-12-31."
        defaultValue={calendar?.holidays.join(", ")}
        className="sm:col-span-2"
      />
    </div>
  );
}
