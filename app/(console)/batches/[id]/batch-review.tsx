"use client";

import { useMemo, useState } from "react";
import { Authority } from "@/components/intent/authority";
import { BusinessCaseSection } from "@/components/intent/business-case";
import { CautionNotices } from "@/components/intent/cautions";
import { Section } from "@/components/intent/section";
import { RaisedNotice, Timeline, Votes } from "@/components/intent/votes";
import { Holds, Unscreened } from "@/components/intent/why-held";
import { StopButton } from "@/components/stops/stop-button";
import { Badge } from "@/components/ui/badge";
import { Card, Stat } from "@/components/ui/card";
import { Live } from "@/components/ui/live";
import { Money } from "@/components/ui/money";
import { Notice } from "@/components/ui/notice";
import { PageHeader } from "@/components/ui/page-header";
import { STATUS_LOOK } from "@/components/ui/status-badge";
import { Time } from "@/components/ui/time";
import { counted } from "@/components/ui/time-format";
import type { BatchDossier } from "@/lib/features/batches";
import { groupBy } from "@/lib/kernel/group-by";
import { isFinal } from "@/lib/kernel/intents/status";
import { displayMoney } from "@/lib/kernel/money/display";
import { money } from "@/lib/kernel/money/money";
import { DecideBatch } from "./decide-batch";
import { Lines } from "./lines";
import { readLines, totalsOfLines, type ReadLine } from "./read-lines";

const MOVING = ["in_review", "authorized", "executing"];
const NONE: ReadonlySet<number> = new Set();

function Total({ label, lines }: { label: string; lines: ReadLine[] }) {
  return (
    <Stat label={label} note={counted(lines.length, "line")}>
      {totalsOfLines(lines).map((total) => (
        <Money key={total} amount={total} className="block" />
      ))}
    </Stat>
  );
}

/** Limits are charged at release, so a batch that passes one would be paid only in part. */
function OverLimit({ kept, remaining }: { kept: ReadLine[]; remaining: BatchDossier["remaining"] }) {
  const totals = totalsOfLines(kept).map(money);
  const short = remaining.find(({ limits: { total, count = Infinity } }) => {
    const left = total === undefined ? undefined : money(total);
    return (
      kept.length > count ||
      totals.some(({ currency, minor }) => currency === left?.currency && minor > left.minor)
    );
  });
  if (!short) return null;
  const { total, count } = short.limits;
  const left = [total && displayMoney(total), count !== undefined && counted(count, "action")].filter(
    Boolean,
  );
  return (
    <Notice tone="warn" title="This is more than the agent’s hard limits have left">
      They allow {left.join(" and ")} now. Lines are released in their order, and those that do not fit are
      denied.
    </Notice>
  );
}

export function BatchReview({ batch }: { batch: BatchDossier }) {
  const { agent, time, deadline, approvalRequest, names, timeline, accounts } = batch;
  const lines = useMemo(() => readLines(batch.lines), [batch.lines]);
  const [ticked, setStruck] = useState(NONE);
  // Lines are struck out by an approval, so a tick means nothing from somebody who cannot give one.
  const mayStrike = approvalRequest?.mayRefuse && (!approvalRequest.obstacle || approvalRequest.ineligible);
  const struck = mayStrike ? ticked : NONE;
  const toggle = (line: number) =>
    setStruck(new Set(struck.has(line) ? [...struck].filter((other) => other !== line) : [...struck, line]));
  const waiting = lines.filter(({ shown }) => shown.waits);
  const kept = waiting.filter(({ shown }) => !struck.has(shown.line));
  const unusual = kept.filter(({ alarms }) => alarms.length > 0);
  const standing = groupBy(lines, ({ shown }) =>
    shown.waits ? (struck.has(shown.line) ? "To strike out" : "To approve") : STATUS_LOOK[shown.status].label,
  );
  const holds = groupBy(
    kept.flatMap(({ shown }) => shown.holds),
    ({ message }) => message,
  );

  return (
    <div className="max-w-4xl space-y-5">
      {lines.some(({ shown }) => !isFinal(shown.status)) && (
        <Live topic="queue" seconds={lines.some(({ shown }) => MOVING.includes(shown.status)) ? 3 : 10} />
      )}
      <PageHeader
        title={`Batch of ${counted(lines.length, "line")}`}
        back={
          approvalRequest?.mayRefuse
            ? { href: "/queue", label: "Queue" }
            : { href: "/intents", label: "Intents" }
        }
        actions={
          <StopButton
            what="this batch"
            target={{ batches: [batch.id] }}
            hidden={!lines.some(({ shown }) => shown.mayStop)}
          />
        }
        badge={
          approvalRequest ? (
            <Badge dot tone="warn">
              Held
            </Badge>
          ) : (
            <Badge dot>Decided</Badge>
          )
        }
        description={
          <>
            Proposed by {agent.name} <Time at={time} format="relative" />
            {batch.suppliedBy && `, from a file that ${names[batch.suppliedBy]} uploaded`}.
            {deadline && (
              <>
                {" "}
                Expires <Time at={deadline} format="relative" />.
              </>
            )}
          </>
        }
      />
      {approvalRequest?.unscreened && <Unscreened />}
      {approvalRequest && <RaisedNotice timeline={timeline} />}
      <CautionNotices cautions={batch.cautions} />
      <OverLimit kept={kept} remaining={batch.remaining} />
      <Card flush>
        <h2 className="sr-only">Totals</h2>
        <div className="flex flex-wrap gap-x-10 gap-y-3 px-4 py-4 sm:px-5">
          {[...standing]
            .sort(([, left], [, right]) => right.length - left.length)
            .map(([label, group]) => (
              <Total key={label} label={label} lines={group} />
            ))}
          {unusual.length > 0 && <Total label="Of which with warnings" lines={unusual} />}
        </div>
        <BusinessCaseSection intent={batch.lines[0]!.id} {...batch.businessCase} />
        <Lines lines={lines} accounts={accounts} struck={struck} toggle={mayStrike ? toggle : undefined} />
        {holds.size > 0 && (
          <Section title="Why it is held" origin="computed">
            <Holds
              holds={[...holds].map(([, same]) => ({ ...same[0]!, lines: counted(same.length, "line") }))}
            />
          </Section>
        )}
        <Authority {...batch} />
        {approvalRequest && <Votes approvalRequest={approvalRequest} names={names} />}
        {timeline.length > 0 && (
          <Section title="Activity">
            <Timeline timeline={timeline} names={names} />
          </Section>
        )}
        <DecideBatch batch={batch} waiting={waiting} struck={struck} />
      </Card>
    </div>
  );
}
