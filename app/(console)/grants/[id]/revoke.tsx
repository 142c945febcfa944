"use client";

import { useQuery } from "@tanstack/react-query";
import { ShiftTable } from "@/components/exposure/shift-table";
import { ChangeButton } from "@/components/signing/change-button";
import { Notice } from "@/components/ui/notice";
import { counted } from "@/components/ui/time-format";
import { UntrustedText } from "@/components/ui/untrusted-text";
import { isRefusal } from "@/lib/kernel/refusal";
import { previewChange } from "../actions";

const GRANTS_NAMED = 8;

function WhatStops({ grant }: { grant: string }) {
  const change = { kind: "grant.revoke", grant };
  const { data: preview, isError } = useQuery({
    queryKey: [change],
    queryFn: () => previewChange(change),
    gcTime: 0,
  });
  if (!preview)
    return (
      <p className="text-muted">
        {isError ? "What would stop could not be worked out." : "Working out what would stop…"}
      </p>
    );
  if (isRefusal(preview)) return <Notice tone="warn">{preview.message}</Notice>;
  const grants = preview.derived;
  return (
    <>
      <div>
        {counted(grants.length, "derived grant")} will stop
        <ul className="text-muted">
          {grants.slice(0, GRANTS_NAMED).map(({ id, label, holder }) => (
            <li key={id}>
              <UntrustedText text={`${label} (${holder})`} />
            </li>
          ))}
          {grants.length > GRANTS_NAMED && <li>and {grants.length - GRANTS_NAMED} more</li>}
        </ul>
      </div>
      <ShiftTable label="The realm’s worst-case unattended loss" shift={preview.realm} />
    </>
  );
}

export function Revoke({ grant }: { grant: string }) {
  return (
    <ChangeButton
      variant="danger"
      change={{ kind: "grant.revoke", grant }}
      label="Revoke"
      title="Revoke this grant?"
      confirm="Sign and revoke"
    >
      <p>Your signature alone revokes it, at once and for good.</p>
      <WhatStops grant={grant} />
    </ChangeButton>
  );
}
