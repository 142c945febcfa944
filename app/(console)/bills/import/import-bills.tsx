"use client";

import { useRouter } from "next/navigation";
import { useRef, useState } from "react";
import { chosenFile } from "@/components/imports/chosen-file";
import { FileFindings } from "@/components/imports/file-findings";
import { Card } from "@/components/ui/card";
import { SelectField, TextField } from "@/components/ui/field";
import { Form, SubmitButton } from "@/components/ui/form";
import type { InvoicePreview } from "@/lib/features/records";
import { isRefusal } from "@/lib/kernel/refusal";
import { previewBills, replaceLedger } from "./actions";
import { LeftOut, Preview } from "./preview";

const FROM_FILE = { value: "", label: "As the file shows" };
const DATE_ORDERS = [
  FROM_FILE,
  { value: "day-first", label: "Day first: 31/03/2027" },
  { value: "month-first", label: "Month first: 03/31/2027" },
];

export function ImportBills({ accounts }: { accounts: { value: string; label: string }[] }) {
  const router = useRouter();
  // The bytes are kept, so that what is imported is what was previewed.
  const [shown, setShown] = useState<{ request: object; preview: InvoicePreview }>();
  const edits = useRef(0);

  function forget() {
    edits.current++;
    setShown(undefined);
  }

  async function submit(data: FormData) {
    const asOf = edits.current;
    const file = await chosenFile(data, 10);
    if (isRefusal(file)) return file;
    const [currency, dates, account] = ["currency", "dates", "account"].map(
      (name) => data.get(name) || undefined,
    );
    const request = { file, name: (data.get("file") as File).name, currency, dates, account };
    const preview = await previewBills(request);
    if (isRefusal(preview)) return preview;
    if (asOf === edits.current) setShown({ request, preview });
  }

  async function confirm({ request, preview }: NonNullable<typeof shown>) {
    const result = await replaceLedger(request);
    if (isRefusal(result)) return result;
    if (result.counts) router.push("/bills");
    else setShown({ request, preview: { ...preview, ...result, counts: undefined } });
  }

  return (
    <>
      <Card>
        <Form submit={submit} onChange={forget}>
          <TextField
            type="file"
            name="file"
            label="CSV or Excel file"
            hint="An export of open invoices, with each one's payee, number, amount or open balance, and due date."
            required
          />
          <div className="grid gap-4 sm:grid-cols-3">
            <TextField name="currency" label="Currency" hint="If the file names none, as in USD." />
            <SelectField name="dates" label="Dates" options={DATE_ORDERS} />
            <SelectField name="account" label="Paid from" options={[FROM_FILE, ...accounts]} />
          </div>
          <SubmitButton variant={shown?.preview.counts ? "secondary" : "primary"}>Preview</SubmitButton>
        </Form>
      </Card>
      {shown && <FileFindings {...shown.preview} />}
      {shown && <LeftOut rows={shown.preview.skipped} />}
      {shown && <Preview preview={shown.preview} confirm={() => confirm(shown)} />}
    </>
  );
}
