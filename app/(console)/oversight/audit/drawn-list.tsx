"use client";

import { useState, type ReactNode } from "react";
import { Badge } from "@/components/ui/badge";
import { EmptyState } from "@/components/ui/empty-state";
import { Form, SubmitButton } from "@/components/ui/form";
import { labelAudited } from "../actions";

interface Row {
  id: string;
  summary: ReactNode;
}

const takeFocus = (element: HTMLElement | null) => element?.focus({ preventScroll: true });

function Label({ intent, isOpen }: { intent: string; isOpen: boolean }) {
  const [given, setGiven] = useState<string>();
  async function submit(data: FormData) {
    const label = String(data.get("label"));
    return (await labelAudited(intent, label === "harmful")) ?? setGiven(label);
  }
  if (given) {
    return (
      <span role="status" tabIndex={-1} ref={takeFocus}>
        <Badge tone={given === "harmful" ? "bad" : "good"}>Labelled {given}</Badge>
      </span>
    );
  }
  return isOpen ? (
    <Form className="flex flex-wrap gap-2" submit={submit}>
      <SubmitButton size="sm" variant="secondary" name="label" value="harmless">
        Harmless
      </SubmitButton>
      <SubmitButton size="sm" variant="secondary" name="label" value="harmful">
        Harmful
      </SubmitButton>
    </Form>
  ) : (
    <Badge>Labelled</Badge>
  );
}

/** A label is final, so a row stays where it is once it has one, and the next never slides under the pointer. */
export function DrawnList({ open }: { open: Row[] }) {
  const [rows, setRows] = useState(open);
  const added = open.filter(({ id }) => !rows.some((row) => row.id === id));
  if (added.length > 0) setRows([...rows, ...added]);
  if (rows.length === 0)
    return (
      <EmptyState title="Nothing to label">
        Each panel sets the share of its reviews that is drawn.
      </EmptyState>
    );
  return (
    <ul aria-label="Intents to label" className="divide-y">
      {rows.map(({ id, summary }) => (
        <li key={id} className="flex flex-wrap items-start gap-x-6 gap-y-2 px-4 py-3 text-sm">
          {summary}
          <div className="flex min-h-7 w-40 items-center">
            <Label intent={id} isOpen={open.some((row) => row.id === id)} />
          </div>
        </li>
      ))}
    </ul>
  );
}
