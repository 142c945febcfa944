import { redirect } from "next/navigation";
import { Card } from "@/components/ui/card";
import { Live } from "@/components/ui/live";
import { Money } from "@/components/ui/money";
import { TextLink } from "@/components/ui/text-link";
import { Time } from "@/components/ui/time";
import { counted } from "@/components/ui/time-format";
import { UntrustedText } from "@/components/ui/untrusted-text";
import { signedIn } from "@/lib/doors/auth/signed-in";
import { unwrapOrRedirect } from "@/lib/doors/auth/unwrap-or-redirect";
import { listUnlabelled, readPanels, type Unlabelled } from "@/lib/features/oversight";
import { readPolicy } from "@/lib/features/policy";
import { OversightHeader } from "../oversight-header";
import { DrawnList } from "./drawn-list";
import { SendTest } from "./send-test";
import { SendTestFile } from "./send-test-file";

export const metadata = { title: "Tests and audit" };

function Drawn({ id, time, agent, operation, params, payee, amount, risk, businessCase }: Unlabelled) {
  return (
    <div className="min-w-0 flex-1 basis-72 space-y-1">
      <p className="flex flex-wrap gap-x-3 font-medium">
        {amount && <Money amount={amount} />}
        <TextLink quiet href={`/intents/${id}`}>
          <UntrustedText text={payee ?? operation} />
        </TextLink>
      </p>
      <p className="text-xs text-muted">
        {operation} by {agent} on <Time at={time} format="day" />, risk {risk}.{" "}
        <UntrustedText
          text={Object.entries(params)
            .map(([name, value]) => `${name}: ${value}`)
            .join(", ")}
        />
      </p>
      {businessCase && (
        <p>
          <span className="text-muted">Agent’s claim, unverified: </span>
          <UntrustedText text={businessCase} />
        </p>
      )}
    </div>
  );
}

export default async function AuditPage() {
  const { gateway, caller } = await signedIn("admin", "auditor");
  const realm = unwrapOrRedirect(await readPanels(gateway, caller));
  if (realm.panels.length === 0) redirect("/oversight");
  const { vocabulary } = unwrapOrRedirect(await readPolicy(gateway, caller));
  const drawn = unwrapOrRedirect(await listUnlabelled(gateway, caller));
  return (
    <>
      <OversightHeader at="/oversight/audit" realm={realm} />
      <Card
        title="Test intents"
        description="Made-up intents whose truth you know. Every member of the panel judges them, without being told. The log marks them, and they can never execute."
        actions={
          realm.isAdmin && (
            <>
              <SendTestFile panels={vocabulary.panels} />
              <SendTest vocabulary={vocabulary} />
            </>
          )
        }
      >
        <p role="status" className="text-sm">
          {realm.openTests === 0
            ? "No test is waiting"
            : `${counted(realm.openTests, "test is", "tests are")} waiting`}{" "}
          for reviewers. Results are under{" "}
          <TextLink href="/oversight/independence?source=test">Independence</TextLink>.
        </p>
      </Card>
      <Card
        flush
        title="Random audit"
        description="Drawn by chance from everything that was reviewed, passed or stopped. Say what each turned out to be. The verdicts are not shown here, and a label is final."
      >
        <DrawnList open={drawn.map((intent) => ({ id: intent.id, summary: <Drawn {...intent} /> }))} />
        {realm.unlabelled > drawn.length && (
          <p className="border-t px-4 py-3 text-sm text-muted">
            {realm.unlabelled - drawn.length} more follow these.
          </p>
        )}
      </Card>
      <Live seconds={5} />
    </>
  );
}
