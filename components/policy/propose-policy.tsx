"use client";

import type { ReactNode } from "react";
import { draftPlainChange } from "@/components/signing/actions";
import { useChange } from "@/components/signing/use-change";
import { Form, SubmitButton } from "@/components/ui/form";
import type { PolicyContent } from "@/lib/features/policy";

interface ProposePolicyProps {
  content: PolicyContent;
  /** The version that the admin compared it with. If another has been published since, this is refused. */
  replaces: number;
  label?: string;
  /** Called before the signature is asked for. */
  onPropose?: () => void;
  /** Other buttons. */
  children?: ReactNode;
}

export function ProposePolicy({
  content,
  replaces,
  label = "Sign and propose",
  onPropose,
  children,
}: ProposePolicyProps) {
  const change = useChange();
  // The other buttons stay outside the form: a browser never delivers the submit of a form inside another.
  return (
    <div className="flex flex-wrap items-end justify-end gap-2">
      <p className="min-w-0 flex-1 basis-56 self-center text-sm text-muted">
        Nothing changes until a second admin signs it too.
      </p>
      {children}
      <Form
        className="flex flex-col-reverse items-end gap-2"
        submit={async () => {
          onPropose?.();
          return change(await draftPlainChange({ kind: "policy.publish", ...content }, replaces));
        }}
      >
        <SubmitButton>{label}</SubmitButton>
      </Form>
    </div>
  );
}
