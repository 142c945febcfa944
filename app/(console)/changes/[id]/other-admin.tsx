import { ContinueAs } from "@/app/sign-in/continue-as";
import type { SignedIn } from "@/lib/doors/auth/signed-in";
import { currentHost } from "@/lib/doors/server/host";

/** Where one visitor plays everybody, this reopens a change as the admin who has not signed it. */
export function OtherAdmin({ gateway, caller, change }: SignedIn & { change: string }) {
  const other = currentHost().demo?.personas.find(
    ({ id, roles }) => id !== caller.person && roles.includes("admin"),
  );
  if (!other) return null;
  const entrance = { realm: gateway.id, host: gateway.peek().settings.host, next: `/changes/${change}` };
  return (
    <ContinueAs person={other.id} entrance={entrance}>
      Continue as {other.name}
    </ContinueAs>
  );
}
