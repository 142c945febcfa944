import { Circle, CircleCheck } from "lucide-react";
import { Card } from "@/components/ui/card";
import { TextLink } from "@/components/ui/text-link";
import type { SignedIn } from "@/lib/doors/auth/signed-in";
import { unwrapOrRedirect } from "@/lib/doors/auth/unwrap-or-redirect";
import { firstSteps } from "@/lib/features/people";

const STEPS = [
  ["account", "/accounts", "Register an account", "Where payments come from."],
  ["payee", "/payees", "Register a payee", "Agents can pay only those in the register."],
  ["agent", "/agents", "Enrol an agent", "By its public key, with a person who answers for it."],
  ["grant", "/grants/new", "Issue a grant", "What the agent may do, and how much of it unattended."],
  ["approver", "/people", "Invite an approver", "Whoever signed a grant cannot approve under it."],
  [
    "intent",
    "/grants",
    "Have the agent propose a payment",
    "Start with a small one, inside its unattended limit.",
  ],
] as const;

/** The way from an empty realm to its first executed intent. It is gone once there has been one. */
export async function FirstSteps({ gateway, caller }: SignedIn) {
  const done = unwrapOrRedirect(await firstSteps(gateway, caller));
  if (done.intent) return null;
  const connect = done.newestGrant && `/grants/${done.newestGrant}/connect`;
  return (
    <Card
      title="First steps"
      description="One admin proposes each of the first five, and another countersigns it under Changes."
    >
      <ol className="grid gap-x-6 gap-y-3 text-sm sm:grid-cols-2">
        {STEPS.map(([step, href, label, hint]) => (
          <li key={step} className="flex gap-2.5">
            {done[step] ? (
              <CircleCheck role="img" aria-label="Done" className="mt-0.5 size-4 shrink-0 text-good" />
            ) : (
              <Circle role="img" aria-label="To do" className="mt-0.5 size-4 shrink-0 text-muted" />
            )}
            <div>
              <TextLink href={(step === "intent" && connect) || href}>{label}</TextLink>
              <p className="text-muted">{hint}</p>
            </div>
          </li>
        ))}
      </ol>
    </Card>
  );
}
