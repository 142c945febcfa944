import { PageHeader } from "@/components/ui/page-header";
import { signedIn } from "@/lib/doors/auth/signed-in";
import { unwrapOrRedirect } from "@/lib/doors/auth/unwrap-or-redirect";
import { readPolicy } from "@/lib/features/policy";
import { LazyEditor } from "./lazy-editor";

export const metadata = { title: "Edit policy" };

export default async function EditPolicyPage() {
  const { gateway, caller } = await signedIn("admin");
  const { version, content, vocabulary } = unwrapOrRedirect(await readPolicy(gateway, caller));
  return (
    <>
      <PageHeader
        title="Edit policy"
        description="Your draft stays in this browser until you propose it."
        back={{ href: "/policy", label: "Policy" }}
      />
      <LazyEditor inForce={{ version, content }} vocabulary={vocabulary} />
    </>
  );
}
