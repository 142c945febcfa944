import { PageHeader } from "@/components/ui/page-header";
import { signedIn } from "@/lib/doors/auth/signed-in";
import { unwrapOrRedirect } from "@/lib/doors/auth/unwrap-or-redirect";
import { currentHost } from "@/lib/doors/server/host";
import { readConnection } from "@/lib/features/grants";
import { Connect } from "./connect";

export const metadata = { title: "Connect the agent" };

export default async function ConnectPage({ params }: { params: Promise<{ id: string }> }) {
  const { gateway, caller } = await signedIn("admin");
  const connection = unwrapOrRedirect(await readConnection(gateway, caller, (await params).id));
  return (
    <>
      <PageHeader
        title="Connect the agent"
        back={{ href: `/grants/${connection.file.grant}`, label: "Grant" }}
        description="An agent needs one file: where to propose, who it is, its grant and its private key."
      />
      <Connect connection={connection} url={currentHost().url} />
    </>
  );
}
