"use client";

import { useRouter } from "next/navigation";
import { handInChange } from "@/components/signing/actions";
import { DialogActions, DialogButton } from "@/components/ui/dialog";
import { TextField } from "@/components/ui/field";
import { Form, SubmitButton } from "@/components/ui/form";
import type { Draft } from "@/lib/features/changes";
import { isRefusal, refuse } from "@/lib/kernel/refusal";

const wrongKey = refuse(
  "invalid",
  "wrong_recovery_key",
  "That is not this realm’s recovery key",
  "recoveryKey",
);

export function Recover({ draft }: { draft: Draft }) {
  const router = useRouter();

  async function submit(data: FormData) {
    const { signRecovery } = await import("./sign-recovery");
    const signature = signRecovery(draft, String(data.get("recoveryKey")));
    if (!signature) return wrongKey;
    const signed = await handInChange({ ...draft, signature });
    if (isRefusal(signed)) return signed.code === "bad_signature" ? wrongKey : signed;
    router.push("/changes?done=made");
    router.refresh();
  }

  return (
    <DialogButton
      label="Use the recovery key"
      title="Countersign with the recovery key"
      description="For when no second admin can sign. The key is used in this browser and is not sent, and the log shows that it signed."
    >
      <Form submit={submit}>
        <TextField
          name="recoveryKey"
          label="Recovery key"
          type="password"
          autoComplete="off"
          hint="As printed by procura init."
          mono
          required
        />
        <DialogActions>
          <SubmitButton>Countersign</SubmitButton>
        </DialogActions>
      </Form>
    </DialogButton>
  );
}
