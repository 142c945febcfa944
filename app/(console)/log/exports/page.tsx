import { buttonClass } from "@/components/ui/button";
import { Card } from "@/components/ui/card";
import { DescriptionList, Detail } from "@/components/ui/description-list";
import { Id } from "@/components/ui/id";
import { TextLink } from "@/components/ui/text-link";
import { signedIn } from "@/lib/doors/auth/signed-in";
import { currentHost } from "@/lib/doors/server/host";
import { LogHeader } from "../log-header";
import { ExportForm } from "./export-form";
import { ReaderToken } from "./reader-token";

export const metadata = { title: "Exports" };

export default async function ExportsPage() {
  const { gateway } = await signedIn("admin", "auditor");
  const address = `${currentHost().url}/log/${gateway.id}`;
  return (
    <>
      <LogHeader at="/log/exports" />
      <Card
        title="Export"
        description="Each export is itself written to the log, under your name."
        actions={<TextLink href="/log?type=log.exported">Past exports</TextLink>}
      >
        <ExportForm />
      </Card>
      <Card
        title="Verify offline"
        description="One HTML file that needs no sign-in and no network. It runs the same checks as procura verify."
      >
        <div className="flex flex-wrap gap-2">
          <a href="/verify" className={buttonClass()}>
            Open the verifier
          </a>
          <a href="/verify" download="procura-verifier.html" className={buttonClass()}>
            Save it as a file
          </a>
        </div>
      </Card>
      <Card
        title="Follow the log"
        description="For procura monitor and for a SIEM. Checkpoints are public; the rest takes a reader token."
        actions={<ReaderToken />}
      >
        <DescriptionList>
          <Detail term="Checkpoint">
            <Id full value={`${address}/checkpoint`} label="checkpoint’s address" />
          </Detail>
          <Detail term="Feed">
            <Id full value={`${address}/feed?after=0`} label="feed’s address" />
          </Detail>
          <Detail term="Monitor">
            <Id full value={`procura monitor ${address} --trust trust.json`} label="command" />
          </Detail>
        </DescriptionList>
      </Card>
    </>
  );
}
