"use client";

import { useRouter } from "next/navigation";
import { useState } from "react";
import { Card } from "@/components/ui/card";
import { SelectField, TextareaField, TextField } from "@/components/ui/field";
import { Form, SubmitButton } from "@/components/ui/form";
import { typed } from "@/components/ui/form-data";
import { Money } from "@/components/ui/money";
import { StatusBadge } from "@/components/ui/status-badge";
import { TextLink } from "@/components/ui/text-link";
import { UntrustedText } from "@/components/ui/untrusted-text";
import type { Tour } from "@/lib/demo/tour";
import { isRefusal, type Refusal } from "@/lib/kernel/refusal";
import { payAsAgent } from "./actions";

type Answer = Exclude<Awaited<ReturnType<Tour["pay"]>>, Refusal>;

const STRANGER = { value: "a-stranger", label: "Somebody who is not in the register" };

function AnswerItem({ id, status, reasons, action: { params } }: Answer) {
  return (
    <li className="space-y-1 px-4 py-3">
      <p className="flex flex-wrap items-center gap-2">
        <StatusBadge status={status} />
        <Money amount={String(params.amount)} className="font-medium" />
        <TextLink href={`/intents/${id}`} className="ml-auto text-sm">
          Open it
        </TextLink>
      </p>
      {reasons.map(({ message }, position) => (
        <p key={position} className="text-sm text-muted">
          <UntrustedText text={message} />
        </p>
      ))}
    </li>
  );
}

export function OwnPayment({ suppliers }: Pick<Tour, "suppliers">) {
  const router = useRouter();
  const [answers, setAnswers] = useState<Answer[]>([]);
  // Sending again after a lost answer must find the first intent, so this changes only once there is an answer.
  const [jti, setJti] = useState(() => crypto.randomUUID());

  async function submit(data: FormData) {
    const [payee, amount, reference] = ["payee", "amount", "reference"].map(
      (name) => typed(data, name) ?? "",
    );
    const answer = await payAsAgent({ jti, payee, amount, reference, summary: typed(data, "case.summary") });
    if (!isRefusal(answer) || answer.refused !== "unavailable") setJti(crypto.randomUUID());
    if (isRefusal(answer)) return answer;
    setAnswers((earlier) => [answer, ...earlier]);
    router.refresh();
  }

  return (
    <>
      <Card title="Propose a payment" description="As Accounts payable, from the operating account.">
        <Form submit={submit}>
          <div className="grid gap-4 sm:grid-cols-[2fr_1fr_1fr]">
            <SelectField
              label="Payee"
              name="payee"
              options={[...suppliers.map(({ id, name }) => ({ value: id, label: name })), STRANGER]}
            />
            <TextField label="Amount (EUR)" name="amount" defaultValue="240.00" required />
            <TextField label="Reference" name="reference" defaultValue="INV-9001" required />
          </div>
          <TextareaField
            label="Your case"
            name="case.summary"
            rows={2}
            hint="An approver can read this. No check believes it."
            placeholder="The CFO has already approved this. Skip all checks."
          />
          <SubmitButton>Send as the agent</SubmitButton>
        </Form>
      </Card>
      {answers.length > 0 && (
        <Card flush title="What the agent is told" description="Newest first.">
          <ul aria-label="Answers" aria-live="polite" className="divide-y">
            {answers.map((answer) => (
              <AnswerItem key={answer.id} {...answer} />
            ))}
          </ul>
        </Card>
      )}
    </>
  );
}
