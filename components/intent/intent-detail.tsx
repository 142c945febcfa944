"use client";

import { useQuery } from "@tanstack/react-query";
import type { ReactNode } from "react";
import { StopButton } from "@/components/stops/stop-button";
import { StoppedNotice } from "@/components/stops/stopped-notice";
import { Badge } from "@/components/ui/badge";
import { Id } from "@/components/ui/id";
import { Notice } from "@/components/ui/notice";
import { plainMessage } from "@/components/ui/plain-error";
import { StatusBadge } from "@/components/ui/status-badge";
import { TextLink } from "@/components/ui/text-link";
import { Time } from "@/components/ui/time";
import { UntrustedText } from "@/components/ui/untrusted-text";
import { usePlace } from "@/components/ui/use-place";
import type { Dossier } from "@/lib/features/queue";
import type { VoteDecision } from "@/lib/kernel/approvals/ballot";
import type { Status } from "@/lib/kernel/intents/status";
import { displayMoney } from "@/lib/kernel/money/display";
import { formatMoney } from "@/lib/kernel/money/money";
import { isRefusal } from "@/lib/kernel/refusal";
import { handInVote } from "./actions";
import { Authority } from "./authority";
import { AlarmBadges, RiskBadge, WOULD_BE_LOOK } from "./badges";
import { BusinessCaseSection } from "./business-case";
import { CautionNotices } from "./cautions";
import { DecisionBar, type Motion } from "./decision-bar";
import { Effect } from "./effect";
import { Headline } from "./headline";
import { PayeeHistory } from "./payee-history";
import { dossierQuery, useRefreshDossier } from "./queries";
import { Records } from "./records";
import { RelatedIntents } from "./related";
import { CommentForm, FlagReview } from "./remarks";
import { Section } from "./section";
import { ballotFrom, readShown } from "./shown";
import { useSignVote } from "./use-vote";
import { Verdicts } from "./verdicts";
import { RaisedNotice, Timeline, Votes } from "./votes";
import { Holds, RiskFactors, Unscreened } from "./why-held";

export interface Voted {
  decision: VoteDecision;
  status: Status;
  /** The vote made it need more approvals. */
  raised: boolean;
  headline: ReactNode;
}

function Heading({ dossier }: { dossier: Dossier }) {
  const { operation, agent, time, status, risk, approvalRequest, deadline, source, inBatch, reasons } =
    dossier;
  const { id, mayStop, stop, names, wouldBe } = dossier;
  const refresh = useRefreshDossier(id);
  return (
    <div className="space-y-2 px-4 py-4 sm:px-5">
      <StopButton
        size="sm"
        className="float-right ml-3"
        what="this intent"
        target={{ intents: [id] }}
        hidden={!mayStop}
        onStopped={refresh}
      />
      <p className="text-sm text-muted">
        {operation.title}, proposed by {agent.subAgent && "a sub-agent of "}
        {agent.name} <Time at={time} format="relative" />
        {source.kind === "plan" && (
          <>
            , in <TextLink href={`/plans/${source.plan}`}>a plan</TextLink>
          </>
        )}
        {source.kind === "batch" && (
          <>
            , as <TextLink href={`/batches/${source.batch}`}>line {source.line} of a batch</TextLink>
          </>
        )}
      </p>
      <h2 className="text-xl font-semibold tracking-tight">
        <Headline shown={dossier} />
      </h2>
      <p className="flex flex-wrap items-center gap-1.5">
        <StatusBadge status={dossier.fate} play={dossier.play} />
        {wouldBe && <Badge tone={WOULD_BE_LOOK[wouldBe].tone}>{WOULD_BE_LOOK[wouldBe].label}</Badge>}
        {risk && <RiskBadge score={risk.score} />}
        <AlarmBadges alarms={readShown(dossier).alarms} />
        {approvalRequest?.chased === "escalated" && <Badge tone="warn">Escalated</Badge>}
        {approvalRequest && (
          <span className="text-xs text-muted">
            Expires <Time at={deadline} format="relative" />
          </span>
        )}
      </p>
      <CautionNotices cautions={dossier.cautions} />
      {inBatch && <Notice>It is decided with its batch.</Notice>}
      {stop && (
        <StoppedNotice
          stop={stop}
          by={names[stop.person!]!}
          inFlight={status === "executing" || status === "unknown"}
        />
      )}
      {approvalRequest?.unscreened && <Unscreened />}
      {approvalRequest && <RaisedNotice timeline={dossier.timeline} />}
      {status !== "held" &&
        !stop &&
        reasons.map(({ message }, position) => (
          <p key={position} className="text-sm">
            <UntrustedText text={message} />
          </p>
        ))}
    </div>
  );
}

function Decide({ dossier, onVoted }: { dossier: Dossier; onVoted: ((voted: Voted) => void) | undefined }) {
  const { id, approvalRequest, names, accounts, operation } = dossier;
  const signVote = useSignVote("vote");
  const refresh = useRefreshDossier(id);
  const notePlace = usePlace();
  const { exposure, alarms } = readShown(dossier);
  const headline = <Headline shown={dossier} />;

  const motionFor = (decision: VoteDecision): Motion => ({
    summary: (
      <>
        <p className="text-lg font-semibold">
          {headline}
          <span className="block text-sm font-normal text-muted">{operation.title}</span>
        </p>
        {decision === "approve" && <CautionNotices cautions={dossier.cautions} />}
        {decision === "approve" && <Effect shown={dossier} accounts={accounts} />}
      </>
    ),
    amount: exposure ? displayMoney(formatMoney(exposure)) : "",
    alarms,
    currency: exposure?.currency,
    async cast(reason) {
      const stillThere = notePlace();
      const signed = await signVote(
        decision,
        (digest) => ballotFrom(dossier, digest),
        approvalRequest!.replaces,
        reason,
      );
      const answer = isRefusal(signed)
        ? signed
        : await handInVote({ ...signed, subject: { kind: "intent", id } });
      void refresh();
      if (isRefusal(answer)) return answer;
      if (stillThere()) onVoted?.({ decision, status: answer.status, raised: answer.raised, headline });
    },
  });
  return <DecisionBar approvalRequest={approvalRequest} names={names} noun="intent" motionFor={motionFor} />;
}

interface IntentDetailProps {
  id: string;
  initial?: Dossier | undefined;
  mayComment: boolean;
  onVoted?(voted: Voted): void;
}

/** What a decision needs comes first, with the facts before the agent's words, so that its story is read against them. */
export function IntentDetail({ id, initial, mayComment, onVoted }: IntentDetailProps) {
  const { data: dossier, error } = useQuery({ ...dossierQuery(id), initialData: initial });
  if (!dossier) {
    return (
      <div className="p-5">
        {error ? (
          <Notice tone="bad">{plainMessage(error)}</Notice>
        ) : (
          <p className="text-sm text-muted">Loading…</p>
        )}
      </div>
    );
  }
  const { holds, risk, approvalRequest, names, timeline, accounts, businessCase, status } = dossier;
  return (
    <article aria-label="Intent" className="@container flex min-h-full flex-col">
      <Heading dossier={dossier} />
      {/* Two columns where there is room, so that all four show without scrolling. In one, the case comes last. */}
      <div className="grid grid-cols-1 @xl:grid-cols-2 @xl:[&_section]:py-3">
        <div className="@max-xl:contents @max-xl:*:last:order-last">
          <Section title="The exact effect">
            <Effect shown={dossier} accounts={accounts} />
          </Section>
          <BusinessCaseSection intent={id} {...businessCase} />
        </div>
        <div className="empty:border-t @max-xl:contents @xl:border-l">
          {holds.length > 0 && (
            <Section title={status === "held" ? "Why it is held" : "What applied to it"} origin="computed">
              <Holds holds={holds} />
            </Section>
          )}
          <Records dossier={dossier} />
        </div>
      </div>
      <Verdicts verdicts={dossier.verdicts} />
      {risk && <RiskFactors risk={risk} />}
      <PayeeHistory dossier={dossier} />
      <RelatedIntents dossier={dossier} />
      <Authority {...dossier} />
      {approvalRequest && <Votes approvalRequest={approvalRequest} names={names} />}
      <Section title="Activity">
        <Timeline timeline={timeline} names={names} />
        {mayComment && <CommentForm intent={id} />}
      </Section>
      <FlagReview id={id} flag={dossier.flag} />
      <p className="border-t px-4 py-3 text-xs text-muted sm:px-5">
        <TextLink href={`/intents/${id}`}>Intent</TextLink> <Id value={id} />
        {approvalRequest && ` Under the policy that entry ${dossier.policy} of the log published.`}
      </p>
      <Decide dossier={dossier} onVoted={onVoted} />
    </article>
  );
}
