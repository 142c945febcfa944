import { KeyRound } from "lucide-react";
import { useState } from "react";
import { createBrowserKey } from "@/components/signing/browser-key";
import { createPasskey } from "@/components/signing/passkey";
import { signClaim } from "@/components/signing/sign-claim";
import { TextField } from "@/components/ui/field";
import { Form, SubmitButton } from "@/components/ui/form";
import type { KeyRequest } from "@/lib/features/people";
import { personFormSchema } from "@/lib/features/people/browser";
import { isRefusal, parseWith, type Refusal } from "@/lib/kernel/refusal";
import type { PersonKey } from "@/lib/kernel/signing/signature";

const MADE = "key made: ";

/** A key's code is shown only where the key was made, or an invitee could read out an intruder's. */
export const madeHere = (kid: string) => localStorage.getItem(MADE + kid) !== null;

const founderSchema = personFormSchema.pick({ name: true, id: true, email: true });

interface MakeKeyProps {
  request: KeyRequest;
  /** Absent for a founder, who gives their own details. */
  invitee?: { person: string; name: string };
  offer(offered: unknown): Promise<Refusal | undefined>;
}

export function MakeKey({ request: { host, realmName, browserKeys, claim }, invitee, offer }: MakeKeyProps) {
  // Kept after a refusal, so that trying again does not leave a second passkey on the device.
  const [made, setMade] = useState<PersonKey>();

  async function submit(data: FormData) {
    const typed = (name: string) => String(data.get(name)).trim();
    const who = invitee
      ? { id: invitee.person, name: invitee.name }
      : parseWith(founderSchema, {
          name: typed("name"),
          id: typed("id"),
          email: typed("email") || undefined,
        });
    if (isRefusal(who)) return who;
    const kind = data.get("kind");
    const create = async () =>
      kind === "browser" ? (await createBrowserKey(who.id)).key : createPasskey(host, realmName, who.name);
    const key = made?.kind === kind ? made : await create();
    if (isRefusal(key)) return key;
    setMade(key);
    const signature = await signClaim({ person: who.id, host, keys: [key] }, claim);
    if (isRefusal(signature)) return signature;
    localStorage.setItem(MADE + signature.kid, "");
    return offer({ ...who, key, signature });
  }

  return (
    <Form submit={submit}>
      {!invitee && (
        <>
          <TextField name="name" label="Your name" autoComplete="name" required />
          <TextField
            name="id"
            label="Short id"
            hint="It stays in the log for good, so initials may be best."
            required
          />
          <TextField
            name="email"
            label="Email (optional)"
            type="email"
            hint="For single sign-on and notifications."
          />
        </>
      )}
      <div className="grid gap-2">
        <SubmitButton name="kind" value="passkey">
          <KeyRound aria-hidden /> Create a passkey
        </SubmitButton>
        {browserKeys && (
          <SubmitButton name="kind" value="browser" variant="secondary">
            Keep a key in this browser instead
          </SubmitButton>
        )}
      </div>
      <p className="text-sm text-muted">
        Your device asks twice: once to make the passkey, and once to try it.
      </p>
    </Form>
  );
}
