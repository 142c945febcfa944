"use client";

import { useState } from "react";
import { useChange } from "@/components/signing/use-change";
import { DialogActions, DialogButton } from "@/components/ui/dialog";
import { Form, SubmitButton } from "@/components/ui/form";
import type { RealmCalendar } from "@/lib/kernel/calendar/realm-calendar";
import { DaysFields, typedDays } from "../connectors/calendar-fields";
import { draftCalendar } from "./calendar-actions";

interface EditCalendarProps {
  calendar: RealmCalendar;
  version: number;
}

function CalendarForm(props: EditCalendarProps) {
  const propose = useChange();
  const [{ calendar, version }] = useState(props);
  return (
    <Form submit={async (data) => propose(await draftCalendar(typedDays(data, "calendar"), version))}>
      <DaysFields under="calendar" calendar={calendar} />
      <DialogActions>
        <SubmitButton>Sign and propose</SubmitButton>
      </DialogActions>
    </Form>
  );
}

export function EditCalendar(props: EditCalendarProps) {
  return (
    <DialogButton label="Change the time zone" title="Time zone and business days">
      <CalendarForm {...props} />
    </DialogButton>
  );
}
