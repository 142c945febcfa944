"use client";

import { useState } from "react";
import { draftPlainChange } from "@/components/signing/actions";
import { useChange } from "@/components/signing/use-change";
import { Button } from "@/components/ui/button";
import { DialogActions, DialogButton } from "@/components/ui/dialog";
import { Fieldset, TextField } from "@/components/ui/field";
import { Form, SubmitButton } from "@/components/ui/form";
import type { Witnessing } from "@/lib/kernel/evidence/witnessing";
import { LABELS, witnessName } from "./facts";

interface EditProps {
  witnessing: Witnessing;
  version: number;
}

const NUMBERS = {
  quorum: "How many must cosign. With 0, rollback and time go unchecked.",
  toleranceSeconds: "A spend witnessed later leaves the verdict incomplete until two admins acknowledge it.",
  haltSeconds: "After an outage this long, nothing is authorized.",
};

function WitnessesForm(props: EditProps) {
  const change = useChange();
  const [{ witnessing, version }] = useState(props);
  const [rows, setRows] = useState(() => witnessing.witnesses.map((witness, key) => ({ ...witness, key })));

  async function submit(data: FormData) {
    const typed = (name: string) => String(data.get(name) ?? "").trim();
    const witnesses = rows.map(({ vkey, url }, position) =>
      url === undefined
        ? { vkey }
        : { vkey: typed(`witnesses.${position}.vkey`), url: typed(`witnesses.${position}.url`) },
    );
    const numbers = Object.fromEntries(Object.keys(NUMBERS).map((name) => [name, Number(typed(name))]));
    return change(await draftPlainChange({ kind: "witnessing.set", witnesses, ...numbers }, version));
  }

  return (
    <Form submit={submit}>
      <Fieldset name="witnesses" label="Witnesses" hint="Each must already follow this log’s key.">
        <div className="space-y-3">
          {rows.map(({ key, vkey, url }, position) => (
            <div key={key} className="flex flex-wrap items-end gap-2 rounded-md border p-3">
              {url === undefined ? (
                <p className="flex-1 self-center text-sm">{witnessName(vkey)}, inside the gateway</p>
              ) : (
                <>
                  <TextField
                    name={`witnesses.${position}.vkey`}
                    label="Verifier key"
                    defaultValue={vkey}
                    mono
                    required
                    className="flex-1 basis-48"
                  />
                  <TextField
                    name={`witnesses.${position}.url`}
                    label="Address"
                    defaultValue={url}
                    required
                    className="flex-1 basis-48"
                  />
                </>
              )}
              <Button
                aria-label={`Remove witness ${position + 1}`}
                onClick={() => setRows(rows.toSpliced(position, 1))}
              >
                Remove
              </Button>
            </div>
          ))}
          <Button onClick={() => setRows([...rows, { vkey: "", url: "", key: (rows.at(-1)?.key ?? 0) + 1 }])}>
            Add a witness
          </Button>
        </div>
      </Fieldset>
      <div className="grid gap-4 sm:grid-cols-3">
        {(Object.keys(NUMBERS) as (keyof typeof NUMBERS)[]).map((name) => (
          <TextField
            key={name}
            type="number"
            name={name}
            label={LABELS[name]}
            hint={NUMBERS[name]}
            defaultValue={witnessing[name]}
            required
          />
        ))}
      </div>
      <DialogActions>
        <SubmitButton>Sign and propose</SubmitButton>
      </DialogActions>
    </Form>
  );
}

export function EditWitnesses(props: EditProps) {
  return (
    <DialogButton
      wide
      label="Edit"
      title="Edit the witnesses"
      description="Auditors must then pin the new list."
    >
      <WitnessesForm {...props} />
    </DialogButton>
  );
}
