import { EmptyState } from "@/components/ui/empty-state";
import { TAMPERINGS } from "@/lib/demo/tampering/tamperings";
import { signedIn } from "@/lib/doors/auth/signed-in";
import { unwrapOrRedirect } from "@/lib/doors/auth/unwrap-or-redirect";
import { currentHost } from "@/lib/doors/server/host";
import { readTrust } from "@/lib/features/evidence";
import { LogHeader } from "../log-header";
import { TamperBench } from "./tamper-bench";

export const metadata = { title: "Tamper with a copy" };

export default async function TamperPage() {
  const { gateway, caller } = await signedIn("admin", "auditor");
  const { demo, url } = currentHost();
  const choices = Object.entries(TAMPERINGS).map(([kind, { title, holds }]) => ({ kind, title, holds }));
  return (
    <>
      <LogHeader at="/log/tamper" />
      {demo ? (
        <TamperBench choices={choices} trust={unwrapOrRedirect(await readTrust(gateway, caller, url))} />
      ) : (
        <EmptyState title="Only the demo does this">
          A real realm’s log key never signs a forgery. Run procura demo to try it.
        </EmptyState>
      )}
    </>
  );
}
