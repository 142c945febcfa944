import { signClaim } from "@/components/signing/sign-claim";
import { Card } from "@/components/ui/card";
import { DescriptionList, Detail } from "@/components/ui/description-list";
import { Form, SubmitButton } from "@/components/ui/form";
import { UntrustedText } from "@/components/ui/untrusted-text";
import { keyCode } from "@/lib/features/people/browser";
import type { CharterDraft } from "@/lib/features/realm";
import { profileIn } from "@/lib/formats/entries/profile-schemas";
import type { Charter } from "@/lib/kernel/founding/charter";
import { isRefusal, type Refusal } from "@/lib/kernel/refusal";
import { MAX_SIGNATURE_LIFE_MS } from "@/lib/kernel/signing/statement";
import { portablePrimitives } from "@/lib/verify/portable-primitives";

/** As long as is safe with a clock that runs ahead, since the other founder may sign much later. */
const SIGNATURE_LIFE_MS = MAX_SIGNATURE_LIFE_MS - 3_600_000;

export function CharterSummary({ draft }: { draft: CharterDraft }) {
  const { name, origin, founders, recoveryKey, settings } = JSON.parse(draft.text) as Charter;
  return (
    <Card title={name}>
      <DescriptionList>
        {founders.map(({ id, profile, key }) => (
          <Detail key={id} term={<UntrustedText text={profileIn(draft.attachments[profile]!).name} />}>
            <code>{keyCode(portablePrimitives, key.key)}</code>
          </Detail>
        ))}
        <Detail term="Recovery key’s code">
          <code>{keyCode(portablePrimitives, recoveryKey)}</code>
        </Detail>
        <Detail term="Origin">{origin}</Detail>
        <Detail term="People sign with">
          {settings.browserKeys ? "Passkeys or browser keys" : "Passkeys only"}
        </Detail>
        <Detail term="It starts with">
          The standard operations on the sandbox bank, the starter rules and no grants
        </Detail>
      </DescriptionList>
    </Card>
  );
}

interface SignCharterProps {
  draft: CharterDraft;
  person: string;
  handIn(signature: unknown): Promise<Refusal | undefined>;
}

export function SignCharter({ draft, person, handIn }: SignCharterProps) {
  async function submit() {
    const { founders, settings } = JSON.parse(draft.text) as Charter;
    const keys = founders.filter(({ id }) => id === person).map(({ key }) => key);
    const claim = { ...draft.claim, subject: portablePrimitives.digest(draft.text) };
    const signature = await signClaim({ person, host: settings.host, keys }, claim, SIGNATURE_LIFE_MS);
    return isRefusal(signature) ? signature : handIn(signature);
  }

  return (
    <Form submit={submit}>
      <SubmitButton className="w-full">Sign the charter</SubmitButton>
    </Form>
  );
}
