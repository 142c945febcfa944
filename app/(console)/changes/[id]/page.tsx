import { UnchangedLoss } from "@/components/exposure/unchanged-loss";
import { EffectsView } from "@/components/signing/effects";
import { Card } from "@/components/ui/card";
import { CodeBlock } from "@/components/ui/code-block";
import { EmptyState } from "@/components/ui/empty-state";
import { Id } from "@/components/ui/id";
import { Live } from "@/components/ui/live";
import { Notice } from "@/components/ui/notice";
import { PageHeader } from "@/components/ui/page-header";
import { Time } from "@/components/ui/time";
import { UntrustedText } from "@/components/ui/untrusted-text";
import { signedIn } from "@/lib/doors/auth/signed-in";
import { unwrapOrRedirect } from "@/lib/doors/auth/unwrap-or-redirect";
import { effectsOfChange, readPendingChange } from "@/lib/features/changes";
import { personNames } from "@/lib/features/people";
import { attachedText } from "@/lib/kernel/crypto/attachment";
import { isRefusal } from "@/lib/kernel/refusal";
import { authorName } from "../author-name";
import { LAPSES } from "../lapses";
import { exactTitleOf, otherFieldsOf, viewOf } from "../views";
import { BeforeAfter } from "../views/before-after";
import { Countersign } from "./countersign";
import { Ended } from "./ended";
import { OtherAdmin } from "./other-admin";
import { Parts } from "./parts";
import { Recover } from "./recover";

export const metadata = { title: "Change" };

const back = { href: "/changes", label: "Changes" };

export default async function ChangePage({ params }: { params: Promise<{ id: string }> }) {
  const { gateway, caller } = await signedIn();
  const { id } = await params;
  const found = await readPendingChange(gateway, caller, id);
  if (isRefusal(found) && (found.refused === "absent" || found.code === "wrong_role")) {
    return (
      <>
        <PageHeader title="Change" back={back} />
        <Card flush>
          {found.refused === "absent" ? (
            <Ended gateway={gateway} caller={caller} id={id} />
          ) : (
            <EmptyState title="This change still waits for a signature">{found.message}</EmptyState>
          )}
        </Card>
      </>
    );
  }
  const { pending, draft } = unwrapOrRedirect(found);
  const { change, lapse, proposer, author } = pending;
  const { Body } = viewOf(change);
  const nameOf = await personNames(gateway);
  const profiles = Object.entries(draft.attachments).map(
    ([digest, content]) => `${digest}\n${attachedText(content)}`,
  );
  const effects = lapse ? undefined : await effectsOfChange(gateway, caller, draft.text);
  const shown = isRefusal(effects) ? undefined : effects;
  const others = otherFieldsOf(change);
  const isLast = proposer !== undefined || draft.alone;
  const own = proposer === caller.person;

  return (
    <>
      <PageHeader
        title={<UntrustedText text={await exactTitleOf(gateway, change, pending.index)} />}
        back={back}
        description={
          <>
            {author && `Drafted by ${authorName(author)}${proposer ? ". " : ""}`}
            {proposer && `Signed by ${nameOf(proposer)}`} at <Time at={pending.time} />. Expires{" "}
            <Time at={pending.expires} format="relative" />.
          </>
        }
      />
      {lapse && (
        <Notice tone="warn" title="This can no longer be countersigned">
          {LAPSES[lapse].why} Propose it again if it is still wanted.
        </Notice>
      )}
      {!proposer && !lapse && (
        <Notice tone="accent" title="Nobody has signed this yet">
          A draft changes nothing. It needs the same signatures as any other change.
        </Notice>
      )}
      {own && !lapse && (
        <Notice
          tone="accent"
          title="Waiting for a second signature"
          action={<OtherAdmin gateway={gateway} caller={caller} change={pending.id} />}
        >
          You have signed this. Nothing changes until somebody else signs it too.
        </Notice>
      )}
      {isRefusal(effects) && (
        <Notice tone="bad" title="As things stand, this would be refused">
          {effects.message}
        </Notice>
      )}
      {shown && (
        <Card
          title="What it does to open work"
          description={
            pending.mayCountersign && isLast && "Yours is the last signature, so this happens as you sign."
          }
        >
          <EffectsView effects={shown} mayStop={pending.mayDecline} />
        </Card>
      )}
      {Body && <Body change={change} attachments={draft.attachments} gateway={gateway} caller={caller} />}
      {change.kind === "config.apply" && (
        <Parts
          change={change}
          entry={pending.index}
          attachments={draft.attachments}
          gateway={gateway}
          caller={caller}
        />
      )}
      {Object.keys(others).length > 0 && <BeforeAfter title="Also signed" after={others} />}
      {!/^(grant|budget|rates|config)\./.test(change.kind) && change.kind !== "log.succeed" && (
        <UnchangedLoss gateway={gateway} caller={caller} />
      )}
      <details className="space-y-2 text-sm">
        <summary className="cursor-pointer py-1 text-muted">Exactly what is signed</summary>
        <p>
          SHA-256 <Id value={pending.id} label="digest" />
        </p>
        <CodeBlock label="The change" className="max-h-96">
          <UntrustedText text={[JSON.stringify(change, null, 2), ...profiles].join("\n\n")} />
        </CodeBlock>
      </details>
      {pending.mayDecline && (
        <Countersign
          draft={draft}
          proposedAt={pending.index}
          own={own}
          isLast={isLast}
          effects={pending.mayCountersign ? shown : undefined}
        />
      )}
      {pending.mayRecover && <Recover draft={draft} />}
      <Live />
    </>
  );
}
