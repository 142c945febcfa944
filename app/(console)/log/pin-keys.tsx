"use client";

import { Button } from "@/components/ui/button";
import { DialogActions, DialogButton } from "@/components/ui/dialog";
import { TextField } from "@/components/ui/field";
import { Form, SubmitButton } from "@/components/ui/form";
import { isRefusal } from "@/lib/kernel/refusal";
import { setPin, type Pin } from "./pinned-keys";

const MAX_TRUST_BYTES = 64 * 1024;

export function PinKeys({ realm, served, pin }: { realm: string; served: string; pin: Pin | null }) {
  async function pinFile(data: FormData, close: () => void) {
    const trust = await (data.get("trust") as File).slice(0, MAX_TRUST_BYTES).text();
    const [{ parseTrust }, { portablePrimitives }] = await Promise.all([
      import("@/lib/verify/trust"),
      import("@/lib/verify/portable-primitives"),
    ]);
    const parsed = parseTrust(portablePrimitives, trust);
    if (isRefusal(parsed))
      return { ...parsed, field: "trust", message: `This is not a trust.json. ${parsed.message}` };
    setPin(realm, { trust, source: "file" });
    close();
  }

  return (
    <DialogButton
      size="sm"
      label={pin ? "Change keys" : "Pin keys"}
      title="Pin the realm’s keys"
      description="This browser will hold the log to them, whatever the server says later."
    >
      {(close) => (
        <Form submit={(data) => pinFile(data, close)}>
          <TextField
            type="file"
            name="trust"
            label="trust.json"
            hint="Get it from the founding admins and the witnesses, not from this page."
            required
          />
          <DialogActions>
            <Button
              onClick={() => {
                setPin(realm, pin ? undefined : { trust: served, source: "server" });
                close();
              }}
            >
              {pin ? "Unpin" : "Pin the server’s keys"}
            </Button>
            <SubmitButton>Pin this file</SubmitButton>
          </DialogActions>
        </Form>
      )}
    </DialogButton>
  );
}
