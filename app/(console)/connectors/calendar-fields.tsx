"use client";

import type { ReactNode } from "react";
import { Checkbox, Fieldset, SelectField, TextField } from "@/components/ui/field";
import { typed, typedList } from "@/components/ui/form-data";
import type { Calendar } from "@/lib/kernel/calendar/calendar";
import { cutOffsText, DAYS, SYSTEMS } from "./wording";

const UNDER = "connector.calendar";
const named = (part: keyof Calendar) => `${UNDER}.${part}`;

const SYSTEM_OPTIONS = Object.entries({ "": "None", ...SYSTEMS }).map(([value, label]) => ({ value, label }));

export const typedDays = (data: FormData, under: string) => ({
  timeZone: typed(data, `${under}.timeZone`),
  weekend: data.getAll("weekend"),
  system: typed(data, `${under}.system`),
  holidays: typedList(data, `${under}.holidays`),
});

/** The server checks it. */
export function typedCalendar(data: FormData) {
  const cutOffs = typedList(data, named("cutOffByCurrency")).map((item) =>
    item.toUpperCase().split(/\s+(.*)/, 2),
  );
  return {
    ...typedDays(data, UNDER),
    cutOff: typed(data, named("cutOff")),
    cutOffByCurrency: Object.fromEntries(cutOffs.map(([currency, time = ""]) => [currency, time])) as object,
  };
}

interface DaysFieldsProps {
  /** Where the change holds the calendar. */
  under: string;
  calendar: Pick<Calendar, "timeZone" | "weekend" | "system" | "holidays"> | undefined;
  children?: ReactNode;
}

export function DaysFields({ under, calendar, children }: DaysFieldsProps) {
  const weekend: string[] = calendar?.weekend ?? ["sat", "sun"];
  return (
    <div className="grid gap-4 sm:grid-cols-2">
      <TextField
        name={`${under}.timeZone`}
        label="Time zone"
        hint="As in Europe/Berlin."
        defaultValue={calendar?.timeZone}
        required
      />
      <SelectField
        name={`${under}.system`}
        label="Closing days of"
        options={SYSTEM_OPTIONS}
        defaultValue={calendar?.system}
      />
      <Fieldset name={`${under}.weekend`} label="Closed every" className="sm:col-span-2">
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
      {children}
      <TextField
        name={`${under}.holidays`}
        label="Other closing days"
        hint="As in 2027-12-24, 2027-12-31."
        defaultValue={calendar?.holidays.join(", ")}
        className="sm:col-span-2"
      />
    </div>
  );
}

export function CalendarFields({ calendar }: { calendar: Calendar | undefined }) {
  return (
    <DaysFields under={UNDER} calendar={calendar}>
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
    </DaysFields>
  );
}
