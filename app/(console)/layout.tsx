import type { ReactNode } from "react";
import { PAYEE_KEEPER } from "@/components/shell/nav";
import { Shell } from "@/components/shell/shell";
import { ConfirmEffectsProvider } from "@/components/signing/confirm-effects";
import { SignerProvider } from "@/components/signing/signer";
import { signedIn } from "@/lib/doors/auth/signed-in";
import { unwrapOrRedirect } from "@/lib/doors/auth/unwrap-or-redirect";
import { listPendingChanges } from "@/lib/features/changes";
import { profileOfPerson } from "@/lib/features/people";
import { countQueue } from "@/lib/features/queue";
import { readAs } from "@/lib/features/realm";
import { AccountControls } from "./account-controls";
import { FreezeBanner } from "./freeze-banner";

/** Next does not run a layout again on each navigation, so every page checks its caller itself too. */
export default async function ConsoleLayout({ children }: { children: ReactNode }) {
  const { gateway, caller } = await signedIn();
  const { person, realm, host, payeeGroup } = unwrapOrRedirect(
    await readAs(gateway, caller, "anyone", ({ identity, settings }, { keys, ...rest }) => ({
      person: { ...rest, keys: [...keys.values()] },
      realm: identity!,
      host: settings.host,
      payeeGroup: settings.payeeGroup,
    })),
  );
  const { name } = await profileOfPerson(gateway, person);
  const changes = unwrapOrRedirect(await listPendingChanges(gateway, caller));
  const counts = {
    "/queue": unwrapOrRedirect(await countQueue(gateway, caller)),
    "/changes": changes.filter(({ mayCountersign }) => mayCountersign).length,
  };

  return (
    <SignerProvider signer={{ person: person.id, keys: person.keys, host, realm: realm.genesis }}>
      <ConfirmEffectsProvider>
        <Shell
          person={{
            name,
            roles: [
              ...person.roles,
              ...(person.groups.some((id) => id === payeeGroup) ? [PAYEE_KEEPER] : []),
            ],
          }}
          realm={realm}
          counts={counts}
          account={<AccountControls person={person.id} />}
          banner={<FreezeBanner gateway={gateway} caller={caller} mayLift={person.roles.includes("admin")} />}
        >
          {children}
        </Shell>
      </ConfirmEffectsProvider>
    </SignerProvider>
  );
}
