import { Card } from "@/components/ui/card";
import { signedIn } from "@/lib/doors/auth/signed-in";
import { unwrapOrRedirect } from "@/lib/doors/auth/unwrap-or-redirect";
import { readPolicy } from "@/lib/features/policy";
import { PolicyHeader } from "../policy-header";
import { TryInForce } from "./try-in-force";

export const metadata = { title: "Try an action" };

export default async function TryPage() {
  const { gateway, caller } = await signedIn("admin", "auditor");
  const { content, vocabulary, isAdmin, pending } = unwrapOrRedirect(await readPolicy(gateway, caller));
  return (
    <>
      <PolicyHeader at="/policy/try" {...{ isAdmin, pending }} />
      <Card
        title="Try an action"
        description="Asks the rules in force, and not the agent's grant. Nothing is proposed or logged."
      >
        <TryInForce text={content.text} vocabulary={vocabulary} />
      </Card>
    </>
  );
}
