import { Card } from "@/components/ui/card";
import { UntrustedText } from "@/components/ui/untrusted-text";
import type { SignedIn } from "@/lib/doors/auth/signed-in";
import { unwrapOrRedirect } from "@/lib/doors/auth/unwrap-or-redirect";
import { readAs } from "@/lib/features/realm";
import { hasRole } from "@/lib/kernel/lookup";
import { EditCheckService } from "./forms";

export async function PayeeChecks({ gateway, caller }: SignedIn) {
  const { mayEdit, ...current } = unwrapOrRedirect(
    await readAs(
      gateway,
      caller,
      ["admin", "auditor"],
      ({ checkService, screenedElsewhere, versions }, person) => ({
        service: checkService,
        screenedElsewhere,
        version: versions.get("checks") ?? 0,
        mayEdit: hasRole(person, "admin"),
      }),
    ),
  );
  return (
    <Card title="Name checks and screening" actions={mayEdit && <EditCheckService {...current} />}>
      <p className="text-sm">
        {current.service ? (
          <>
            Every payee is checked at <UntrustedText text={current.service.url} />. While that does not
            answer, its payments are held.
          </>
        ) : (
          "No service is set. The sandbox bank checks its own payments."
        )}{" "}
        {current.screenedElsewhere
          ? "Two admins have signed that screening happens elsewhere, so a payee whom Procura has not screened can be paid."
          : "Real money is held until its payee has been screened, unless two admins sign that screening happens elsewhere."}
      </p>
    </Card>
  );
}
