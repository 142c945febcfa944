"use client";

import { useState } from "react";
import { useChange } from "@/components/signing/use-change";
import { DialogActions, DialogButton } from "@/components/ui/dialog";
import { Form, SubmitButton } from "@/components/ui/form";
import type { PersonView } from "@/lib/features/people";
import type { Group } from "@/lib/kernel/state";
import { draftPersonUpdate } from "../actions";
import { PersonFields, personIn } from "../person-fields";

interface EditPersonProps {
  person: PersonView;
  groups: Group[];
}

function PersonForm({ person, groups }: EditPersonProps) {
  const change = useChange();
  // The version that the fields were filled from, even if the page is refreshed behind them.
  const [version] = useState(person.version);
  return (
    <Form submit={async (data) => change(await draftPersonUpdate(personIn(data), version))}>
      <PersonFields person={person} groups={groups} />
      <DialogActions>
        <SubmitButton>Sign and propose</SubmitButton>
      </DialogActions>
    </Form>
  );
}

export function EditPerson(props: EditPersonProps) {
  return (
    <DialogButton label="Edit" title={`Edit ${props.person.name}`}>
      <PersonForm {...props} />
    </DialogButton>
  );
}
