"use client";

import { useState } from "react";
import { chosenFile } from "@/components/imports/chosen-file";
import { FileFindings } from "@/components/imports/file-findings";
import { useChange } from "@/components/signing/use-change";
import { Badge } from "@/components/ui/badge";
import { Card } from "@/components/ui/card";
import { SelectField, TextField } from "@/components/ui/field";
import { Form, SubmitButton } from "@/components/ui/form";
import { Table } from "@/components/ui/table";
import type { PayeePreview } from "@/lib/features/payees";
import { isRefusal } from "@/lib/kernel/refusal";
import { NowAndBefore } from "../now-and-before";
import { VERIFICATION_OPTIONS } from "../wording";
import { previewPayees } from "./actions";

const SHOWN_ROWS = 500;

/** In the order in which a signer should look at them. */
const EFFECTS = {
  account_changed: { label: "Account changed", tone: "bad" },
  changed: { label: "Changed", tone: "warn" },
  new: { label: "New", tone: "accent" },
  unchanged: { label: "Unchanged", tone: "neutral" },
} as const;

function Preview({ preview: { rows, draft } }: { preview: PayeePreview }) {
  const change = useChange();
  const groups = Object.entries(EFFECTS).map(([effect, { label }]) => ({
    label,
    rows: rows.filter((row) => row.effect === effect),
  }));
  const counts = groups.flatMap(({ label, rows: { length } }) => (length > 0 ? `${label}: ${length}` : []));
  return (
    <Card
      flush
      title="Preview"
      description={
        counts.join(" · ") + (rows.length > SHOWN_ROWS ? `. The first ${SHOWN_ROWS} are shown.` : "")
      }
      actions={
        draft && (
          <Form submit={() => change(draft)}>
            <SubmitButton>Sign and propose</SubmitButton>
          </Form>
        )
      }
    >
      <Table
        label="Payees in the file"
        rows={groups.flatMap((group) => group.rows).slice(0, SHOWN_ROWS)}
        rowKey={({ id }) => id}
        columns={[
          { header: "Row", secondary: true, cell: ({ row }) => row },
          { header: "Name", cell: ({ name, before }) => <NowAndBefore now={name} before={before?.name} /> },
          {
            header: "Account",
            cell: ({ account, before }) => (
              <div className="font-mono text-xs">
                <NowAndBefore now={account} before={before?.account} />
              </div>
            ),
          },
          { header: "Id", secondary: true, cell: ({ id }) => id },
          {
            header: "Groups",
            cell: (row) => (
              <NowAndBefore now={row.groups.join(", ")} before={row.before?.groups.join(", ")} />
            ),
          },
          {
            header: "Effect",
            cell: ({ effect }) => <Badge tone={EFFECTS[effect].tone}>{EFFECTS[effect].label}</Badge>,
          },
        ]}
      />
    </Card>
  );
}

export function ImportPayees() {
  const [preview, setPreview] = useState<PayeePreview>();

  async function submit(data: FormData) {
    const file = await chosenFile(data, 10);
    const groups = String(data.get("groups"))
      .toLowerCase()
      .split(/[\s,]+/)
      .filter(Boolean);
    const result = isRefusal(file)
      ? file
      : await previewPayees({ file, groups, verification: data.get("verification") });
    return isRefusal(result) ? result : setPreview(result);
  }

  return (
    <>
      <Card>
        <Form submit={submit} onChange={() => setPreview(undefined)}>
          <TextField
            type="file"
            name="file"
            label="CSV or Excel file"
            hint="It needs a Name column, and an IBAN or an Account number with a Routing number or Sort code. Id, BIC, Email, Groups and address columns are optional."
            required
          />
          <div className="grid gap-4 sm:grid-cols-2">
            <SelectField
              name="verification"
              label="How the accounts were confirmed"
              options={VERIFICATION_OPTIONS}
            />
            <TextField
              name="groups"
              label="Groups"
              hint="For new payees whose row names none, as in suppliers."
            />
          </div>
          <SubmitButton variant={preview?.draft ? "secondary" : "primary"}>Preview</SubmitButton>
        </Form>
      </Card>
      {preview && <FileFindings {...preview} />}
      {preview && preview.rows.length > 0 && <Preview preview={preview} />}
    </>
  );
}
