"use client";

import { useRouter } from "next/navigation";
import { useState } from "react";
import { chosenFile } from "@/components/imports/chosen-file";
import { FileFindings } from "@/components/imports/file-findings";
import { ButtonLink } from "@/components/ui/button";
import { Card } from "@/components/ui/card";
import { Checkbox, TextField } from "@/components/ui/field";
import { Form, SubmitButton } from "@/components/ui/form";
import { Money } from "@/components/ui/money";
import { Notice } from "@/components/ui/notice";
import { Table } from "@/components/ui/table";
import { Time } from "@/components/ui/time";
import { UntrustedText } from "@/components/ui/untrusted-text";
import type { RunPreview } from "@/lib/features/batches";
import { displayMoney } from "@/lib/kernel/money/display";
import { isRefusal } from "@/lib/kernel/refusal";
import type { PaymentRun } from "@/lib/sdk/bank-wire";
import { previewRun, proposeRun } from "./actions";

const SHOWN_LINES = 200;

function Proposal({ run, person }: { run: PaymentRun; person: string }) {
  const router = useRouter();
  const { lines, names, totals } = run;

  async function submit(data: FormData) {
    const signed = await (await import("./sign-run")).signRun(run, data.get("agent") as File, person);
    const batch = isRefusal(signed) ? signed : await proposeRun(signed);
    return isRefusal(batch) ? batch : router.push(`/batches/${batch.id}`);
  }

  return (
    <>
      <Card
        title="Propose it"
        description="Somebody else must approve it. Since you hold the agent’s key, you also cannot decide what else the agent sends, apart from runs that others upload here, until that key is replaced."
      >
        <Form submit={submit}>
          <TextField
            type="file"
            name="agent"
            label="Agent’s file"
            hint="The batch is this agent’s, within its grant. Its key signs in this browser and is not sent."
            required
          />
          <SubmitButton>Sign and propose</SubmitButton>
        </Form>
      </Card>
      <Card
        flush
        title={`${lines.length} ${lines.length === 1 ? "payment" : "payments"}, ${totals.map(displayMoney).join(" and ")}`}
        description={
          lines.length > SHOWN_LINES && `The first ${SHOWN_LINES} are shown. Approvers see them all.`
        }
      >
        <Table
          label="Payments in the file"
          rows={lines.slice(0, SHOWN_LINES).map(({ params }) => params)}
          rowKey={(_line, position) => position}
          columns={[
            { header: "Payee", cell: ({ payee }) => <UntrustedText text={names[payee!]!} /> },
            { header: "Reference", cell: ({ reference }) => <UntrustedText text={reference!} /> },
            { header: "From", secondary: true, cell: ({ from }) => from },
            { header: "Execute on", secondary: true, cell: ({ executeOn }) => executeOn ?? "Approval" },
            { header: "Amount", numeric: true, cell: ({ amount }) => <Money amount={amount!} /> },
          ]}
        />
      </Card>
    </>
  );
}

export function ImportRun({ person }: { person: string }) {
  const [run, setRun] = useState<RunPreview>();

  async function submit(data: FormData) {
    const file = await chosenFile(data, 15);
    const result = isRefusal(file) ? file : await previewRun({ file, undated: data.has("undated") });
    return isRefusal(result) ? result : setRun(result);
  }

  return (
    <>
      <Card>
        <Form submit={submit} onChange={() => setRun(undefined)}>
          <TextField
            type="file"
            name="file"
            label="pain.001 file"
            hint="Up to 5,000 payments, each to a registered payee."
            required
          />
          <Checkbox name="undated" label="Leave out the file’s dates, and pay as soon as it is approved" />
          <SubmitButton variant={run?.lines.length ? "secondary" : "primary"}>Preview</SubmitButton>
        </Form>
      </Card>
      {run?.earlier && (
        <Notice
          tone="warn"
          title="This run has been proposed before"
          action={
            <ButtonLink size="sm" href={`/batches/${run.earlier.id}`}>
              Open that batch
            </ButtonLink>
          }
        >
          <UntrustedText text={run.earlier.agent} /> proposed a file with this MsgId,{" "}
          <Time at={run.earlier.time} />. The same agent cannot propose it a second time, but another could.
        </Notice>
      )}
      {run && <FileFindings {...run} />}
      {run && run.lines.length > 0 && <Proposal run={run} person={person} />}
    </>
  );
}
