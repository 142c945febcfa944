"use client";

import { useRouter } from "next/navigation";
import { Form, SubmitButton } from "@/components/ui/form";
import { dismissFile } from "./actions";

export function DismissFile({ name }: { name: string }) {
  const router = useRouter();
  return (
    <Form submit={async () => (await dismissFile(name)) ?? router.refresh()}>
      <SubmitButton variant="secondary" size="sm">
        Dismiss
      </SubmitButton>
    </Form>
  );
}
