import { FreezeButton, scopeName } from "@/components/signing/freeze-button";
import { Notice } from "@/components/ui/notice";
import { Time } from "@/components/ui/time";
import type { SignedIn } from "@/lib/doors/auth/signed-in";
import { unwrapOrRedirect } from "@/lib/doors/auth/unwrap-or-redirect";
import { listFreezes, personNames } from "@/lib/features/people";

export async function FreezeBanner({ gateway, caller, mayLift }: SignedIn & { mayLift: boolean }) {
  const freezes = unwrapOrRedirect(await listFreezes(gateway, caller));
  if (freezes.length === 0) return null;
  const nameOf = await personNames(gateway);
  return freezes.map(({ key, scope, by, time }) => (
    <Notice
      key={key}
      tone={scope.of === "realm" ? "bad" : "warn"}
      title={`${by ? nameOf(by) : "Procura"} froze ${scopeName(scope)}`}
      action={mayLift && <FreezeButton frozen scope={scope} size="sm" />}
    >
      Nothing has been sent for it since <Time at={time} />.
    </Notice>
  ));
}
