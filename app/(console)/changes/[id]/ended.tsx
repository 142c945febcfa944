import { CircleCheck, Undo2 } from "lucide-react";
import { ButtonLink } from "@/components/ui/button";
import { EmptyState } from "@/components/ui/empty-state";
import { Time } from "@/components/ui/time";
import type { SignedIn } from "@/lib/doors/auth/signed-in";
import { unwrapOrRedirect } from "@/lib/doors/auth/unwrap-or-redirect";
import { readEndOfChange } from "@/lib/features/changes";
import { READERS } from "@/lib/features/evidence";
import { personNames } from "@/lib/features/people";
import { checkRole } from "@/lib/features/realm";

/** A proposer who waits on a change's page learns here whether it was made. */
export async function Ended({ gateway, caller, id }: SignedIn & { id: string }) {
  const end = unwrapOrRedirect(await readEndOfChange(gateway, caller, id));
  if (!end) {
    return (
      <EmptyState title="This change is no longer pending">
        It was made or withdrawn, or it ran out of time. The log records which.
      </EmptyState>
    );
  }
  const { made, people, entry, time } = end;
  const names = people.map(await personNames(gateway)).join(" and ");
  const mayReadLog = !(await checkRole(gateway, caller, READERS));
  return (
    <EmptyState
      icon={made ? CircleCheck : Undo2}
      title={made ? "This change took effect" : "This change was not made"}
      action={mayReadLog && <ButtonLink href={`/log/${entry}`}>Open its entry</ButtonLink>}
    >
      {made ? "Signed" : "Withdrawn or declined"} by {names}, <Time at={time} format="relative" />.
    </EmptyState>
  );
}
