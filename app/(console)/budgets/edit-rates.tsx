"use client";

import { Plus, X } from "lucide-react";
import { useState } from "react";
import { draftPlainChange } from "@/components/signing/actions";
import { useChange } from "@/components/signing/use-change";
import { Button } from "@/components/ui/button";
import { DialogActions, DialogButton } from "@/components/ui/dialog";
import { SelectField, TextField } from "@/components/ui/field";
import { Form, SubmitButton } from "@/components/ui/form";
import { ALL_CURRENCIES } from "@/lib/kernel/money/money";
import type { RateTable } from "@/lib/kernel/money/rates";

interface RatesProps {
  table: RateTable;
  version: number;
}

function RatesForm({ table, ...props }: RatesProps) {
  const propose = useChange();
  const [version] = useState(props.version);
  const [base, setBase] = useState(table.base);
  const [rows, setRows] = useState(Object.entries(table.rates));
  const unused = ALL_CURRENCIES.filter((code) => code !== base && !rows.some(([taken]) => taken === code));
  const next = ["USD", "EUR", "GBP", "CHF"].find((code) => unused.includes(code)) ?? unused[0];

  async function submit() {
    const rates = Object.fromEntries(rows.map(([code, rate]) => [code, rate.trim()]));
    return propose(await draftPlainChange({ kind: "rates.set", base, rates }, version));
  }

  function changeBase(code: string) {
    setBase(code);
    // Rates into the old base would be wrong, and look right.
    setRows(rows.map(([other]) => [other === code ? base : other, ""]));
  }

  return (
    <Form submit={submit}>
      <SelectField
        name="base"
        label="Base currency"
        options={ALL_CURRENCIES}
        value={base}
        onChange={({ target }) => changeBase(target.value)}
      />
      {rows.map(([code, rate], place) => (
        <div key={place} className="grid grid-cols-[7rem_1fr_auto] items-start gap-2">
          <SelectField
            label="Currency"
            options={[code, ...unused].sort()}
            value={code}
            onChange={({ target }) => setRows(rows.with(place, [target.value, rate]))}
          />
          <TextField
            name={`rates.${code}`}
            label={`1 ${code} in ${base}`}
            inputMode="decimal"
            required
            value={rate}
            onChange={({ target }) => setRows(rows.with(place, [code, target.value]))}
          />
          <Button
            variant="ghost"
            aria-label={`Remove ${code}`}
            className="mt-6"
            onClick={() => setRows(rows.toSpliced(place, 1))}
          >
            <X aria-hidden />
          </Button>
        </div>
      ))}
      <Button size="sm" disabled={!next} onClick={() => setRows([...rows, [next!, ""]])}>
        <Plus aria-hidden /> Add a currency
      </Button>
      <DialogActions>
        <SubmitButton>Sign and propose</SubmitButton>
      </DialogActions>
    </Form>
  );
}

export function EditRates(props: RatesProps) {
  return (
    <DialogButton
      label="Edit rates"
      title="Exchange rates"
      description="They stay in force until two admins sign others."
    >
      <RatesForm {...props} />
    </DialogButton>
  );
}
