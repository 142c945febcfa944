import { TAMPERINGS } from "@/lib/demo/tampering/tamperings";
import type { SignedIn } from "@/lib/doors/auth/signed-in";
import { unwrapOrRedirect } from "@/lib/doors/auth/unwrap-or-redirect";
import { currentHost } from "@/lib/doors/server/host";
import { readTrust } from "@/lib/features/evidence";
import { TamperBench } from "../log/tamper/tamper-bench";

const CHOICES = ["missing-vote", "false-request", "unchanged"].map((kind) => {
  const { title, holds } = TAMPERINGS[kind]!;
  return { kind, title, holds };
});

export async function ForgedLog({ gateway, caller }: SignedIn) {
  const trust = unwrapOrRedirect(await readTrust(gateway, caller, currentHost().url));
  return <TamperBench choices={CHOICES} trust={trust} />;
}
