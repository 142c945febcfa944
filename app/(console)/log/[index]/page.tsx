import { buttonClass } from "@/components/ui/button";
import { Card } from "@/components/ui/card";
import { CodeBlock } from "@/components/ui/code-block";
import { DescriptionList, Detail } from "@/components/ui/description-list";
import { Id } from "@/components/ui/id";
import { PageHeader } from "@/components/ui/page-header";
import { TextLink } from "@/components/ui/text-link";
import { Time } from "@/components/ui/time";
import { UntrustedText } from "@/components/ui/untrusted-text";
import { signedIn } from "@/lib/doors/auth/signed-in";
import { unwrapOrRedirect } from "@/lib/doors/auth/unwrap-or-redirect";
import { currentHost } from "@/lib/doors/server/host";
import { readLogEntry, readTrust } from "@/lib/features/evidence";
import { personNames } from "@/lib/features/people";
import { attachedText } from "@/lib/kernel/crypto/attachment";
import { attachmentsOf } from "@/lib/kernel/decide";
import { BrowserChecks } from "../browser-checks";
import { describeEntry } from "../describe-entry";
import { AuthoritySet } from "./authority-set";

export const metadata = { title: "Entry" };

const MAX_SHOWN = { items: 20, characters: 4000 };

function Carried({ title, items }: { title: string; items: [digest: string, text: string | undefined][] }) {
  if (items.length === 0) return null;
  const more = items.length - MAX_SHOWN.items;
  return (
    <Card title={title} description={more > 0 && `${more.toLocaleString("en")} more are in a bundle.`}>
      {items.slice(0, MAX_SHOWN.items).map(([digest, text]) => (
        <div key={digest}>
          <Id value={digest} label="digest" />
          <p className="font-mono text-xs text-muted">
            {text === undefined ? (
              "Erased or missing."
            ) : (
              <UntrustedText text={text.slice(0, MAX_SHOWN.characters)} />
            )}
            {text && text.length > MAX_SHOWN.characters && " … The rest is in a bundle."}
          </p>
        </div>
      ))}
    </Card>
  );
}

export default async function EntryPage({ params }: { params: Promise<{ index: string }> }) {
  const { gateway, caller } = await signedIn("admin", "auditor");
  const stored = unwrapOrRedirect(await readLogEntry(gateway, caller, (await params).index));
  const served = unwrapOrRedirect(await readTrust(gateway, caller, currentHost().url));
  const { entry, by, summary, status } = await describeEntry(gateway, stored, await personNames(gateway));
  const { index, leaf, objects, attachments = {} } = stored;

  return (
    <>
      <PageHeader
        title={`Entry ${index}`}
        badge={status}
        description={summary}
        back={{ href: "/log", label: "Log" }}
        actions={
          <a href={`/log/${index}/receipt`} className={buttonClass()}>
            Download receipt
          </a>
        }
      />
      <Card>
        <DescriptionList>
          <Detail term="Event">{entry.type}</Detail>
          <Detail term="Time">
            <Time at={entry.time} format="seconds" />
          </Detail>
          {by && <Detail term="By">{by}</Detail>}
          {entry.intent && (
            <Detail term="Intent">
              <TextLink href={`/log?intent=${entry.intent}`}>{entry.intent}</TextLink>
            </Detail>
          )}
          {index > 0 && (
            <Detail term="Follows">
              <TextLink href={`/log/${index - 1}`}>Entry {index - 1}</TextLink>
            </Detail>
          )}
        </DescriptionList>
      </Card>
      <BrowserChecks realm={gateway.id} served={served} leaves={[leaf]} />
      <AuthoritySet gateway={gateway} entry={entry} objects={objects} />
      <Card title="The entry" description="Laid out for reading. Its canonical form is the leaf.">
        <CodeBlock label="The entry as JSON">
          <UntrustedText text={JSON.stringify(entry, null, 2)} />
        </CodeBlock>
      </Card>
      <Carried title="Objects" items={Object.entries(objects ?? {})} />
      <Carried
        title="Attachments"
        items={attachmentsOf(entry.command, objects).map((digest) => [
          digest,
          attachments[digest] && attachedText(attachments[digest]),
        ])}
      />
    </>
  );
}
