"use client";

import { keepPreviousData, useQuery } from "@tanstack/react-query";
import { useRouter } from "next/navigation";
import { useEffect, useRef, useState } from "react";
import { Badge } from "@/components/ui/badge";
import { Button } from "@/components/ui/button";
import { Card } from "@/components/ui/card";
import type { Option } from "@/components/ui/control";
import { SelectField, TextareaField } from "@/components/ui/field";
import { useKeptState } from "@/components/ui/kept-state";
import { Notice } from "@/components/ui/notice";
import type { PlanCheck } from "@/lib/features/plans";
import { HIJACKED, PAY_INVOICES_DUE, PAY_ONE_INVOICE } from "@/lib/formats/plans/examples";
import { describeExposure } from "@/lib/kernel/plans/language/bound";
import type { Diagnostic } from "@/lib/kernel/plans/language/diagnostics";
import { isRefusal } from "@/lib/kernel/refusal";
import { checkSource } from "../actions";
import { Crossings } from "../crossings";
import { DiagnosticList } from "../diagnostic-list";

const EXAMPLES = {
  "Pay one invoice": PAY_ONE_INVOICE,
  "Pay what is due": PAY_INVOICES_DUE,
  "Hijacked (scripted)": HIJACKED,
};
const TYPING_PAUSE_MS = 200;

function VerdictCard({ verdict, onPick }: { verdict: PlanCheck; onPick: (diagnostic: Diagnostic) => void }) {
  const { proof, exposure, diagnostics } = verdict;
  return (
    <Card
      flush={proof !== undefined}
      title="Verdict"
      description={proof ? describeExposure(exposure) : "None of it would run."}
      actions={
        <span role="status">
          {proof ? <Badge tone="good">Admitted</Badge> : <Badge tone="bad">Refused</Badge>}
        </span>
      }
    >
      {proof ? (
        <Crossings numbered crossings={proof.crossings} />
      ) : (
        <DiagnosticList diagnostics={diagnostics} onPick={onPick} />
      )}
    </Card>
  );
}

export function Playground({ agent, grant, grants }: { agent: string; grant: string; grants: Option[] }) {
  const router = useRouter();
  const editor = useRef<HTMLTextAreaElement>(null);
  const [typed, setTyped] = useKeptState("playground", PAY_ONE_INVOICE);
  const [source, setSource] = useState(typed);
  useEffect(() => {
    const timer = setTimeout(() => setSource(typed), TYPING_PAUSE_MS);
    return () => clearTimeout(timer);
  }, [typed]);
  const { data, isError, isPlaceholderData } = useQuery({
    queryKey: ["plan", grant, source],
    queryFn: () => checkSource({ agent, grant, source }),
    placeholderData: keepPreviousData,
    gcTime: 0,
  });

  function goTo({ line, column }: Diagnostic) {
    const before = typed.split("\n").slice(0, line - 1);
    const start = before.reduce((length, text) => length + text.length + 1, column - 1);
    editor.current?.focus();
    editor.current?.setSelectionRange(start, start + Math.max(1, typed.slice(start).search(/[^\w.]/)));
  }

  return (
    <div className="grid items-start gap-4 xl:grid-cols-[minmax(0,3fr)_minmax(0,2fr)]">
      <Card>
        <div className="space-y-4">
          <SelectField
            name="grant"
            label="Check against"
            options={grants}
            value={grant}
            onChange={({ target }) => router.replace(`?grant=${target.value}`, { scroll: false })}
          />
          <TextareaField
            mono
            ref={editor}
            name="source"
            label="Plan"
            rows={18}
            value={typed}
            onChange={({ target }) => setTyped(target.value)}
          />
          <div className="flex flex-wrap items-center gap-2 text-sm text-muted">
            Examples
            {Object.entries(EXAMPLES).map(([label, example]) => (
              <Button key={label} size="sm" onClick={() => setTyped(example)}>
                {label}
              </Button>
            ))}
          </div>
        </div>
      </Card>
      <div className="min-w-0" aria-busy={isPlaceholderData || typed !== source}>
        {isError && <Notice tone="bad">The plan could not be checked. Edit it to try again.</Notice>}
        {data &&
          (isRefusal(data) ? (
            <Notice tone="bad">{data.message}</Notice>
          ) : (
            <VerdictCard verdict={data} onPick={goTo} />
          ))}
      </div>
    </div>
  );
}
