import { FreezeButton } from "@/components/signing/freeze-button";
import { ItemList } from "@/components/stops/item-list";
import { StopButton } from "@/components/stops/stop-button";
import { isNone, tallyText } from "@/components/stops/wording";
import { Card } from "@/components/ui/card";
import { Notice } from "@/components/ui/notice";
import { TextLink } from "@/components/ui/text-link";
import { Time } from "@/components/ui/time";
import { counted } from "@/components/ui/time-format";
import { UntrustedText } from "@/components/ui/untrusted-text";
import type { Incident } from "@/lib/features/incidents";

const DEEDS: Record<string, string> = {
  "freeze.set": "froze",
  "freeze.lifted": "gave the last signature to unfreeze",
  "agent.suspended": "suspended",
  "agent.reinstated": "gave the last signature to reinstate",
};

export function Freeze({ incident, nameOf }: { incident: Incident; nameOf(person: string): string }) {
  const { agent, measures, mayAct } = incident;
  const state = agent.suspended
    ? "It is suspended"
    : agent.frozen
      ? "It is frozen"
      : agent.realmFrozen && "The whole realm is frozen";
  return (
    <Card
      title="1. Freeze it"
      actions={mayAct && !agent.frozen && <FreezeButton scope={{ of: "agent", id: agent.id }} />}
    >
      {state ? (
        <Notice tone="good" title={state}>
          What it proposes is denied, and nothing of its own is handed to a connector.
        </Notice>
      ) : (
        <Notice tone="warn" title="It can act">
          One admin’s signature freezes it and its sub-agents at once.
        </Notice>
      )}
      {measures.length > 0 && (
        <ul aria-label="Freezes and suspensions" className="space-y-1 text-sm">
          {measures.map(({ index, time, type, isOwn, person, reason }) => (
            <li key={index}>
              <TextLink href={`/log/${index}`}>
                <Time at={time} format="seconds" />
              </TextLink>{" "}
              {nameOf(person)} {DEEDS[type]} {isOwn ? "it" : "the whole realm"}
              {reason && <UntrustedText text={`: ${reason}`} />}
            </li>
          ))}
        </ul>
      )}
    </Card>
  );
}

export function StopWaiting({
  incident: { agent, waiting, inFlight, atBank, target, mayAct },
}: {
  incident: Incident;
}) {
  const isClear = target.intents.length + target.plans.length === 0;
  return (
    <Card
      title="2. Stop what has not left"
      description="All that it has open, however long ago it was proposed. A freeze only makes intents wait, and does not reach a standing order."
      actions={
        mayAct && <StopButton what={`all that ${agent.name} has open`} target={target} hidden={isClear} />
      }
    >
      {isNone(waiting) && <p className="text-sm">No intent, plan or standing order of its own is waiting.</p>}
      <ItemList verb="Waiting:" list={waiting} />
      <ItemList verb="In flight:" list={inFlight}>
        These are with a connector, and may still be paid.
      </ItemList>
      <ItemList verb="To cancel at the bank:" list={atBank}>
        These are stopped here, but the bank pays them until somebody tells it not to.
      </ItemList>
    </Card>
  );
}

export function Resume({ incident: { agent, waiting, subAgents, mayAct } }: { incident: Incident }) {
  const page = `/agents/${agent.id}`;
  return (
    <Card
      title="4. Resume"
      description="It takes two admins, and both are shown what would go at once."
      className="print:hidden"
      actions={mayAct && agent.frozen && <FreezeButton frozen scope={{ of: "agent", id: agent.id }} />}
    >
      <ul className="list-disc space-y-1 pl-5 text-sm">
        <li>
          {isNone(waiting)
            ? "Nothing is left waiting."
            : `Still waiting, and free to go on: ${tallyText(waiting)}.`}
        </li>
        <li>
          If its key may have been stolen, <TextLink href={page}>replace the key</TextLink> first.
        </li>
        {subAgents > 0 && (
          <li>
            It has made {counted(subAgents, "sub-agent")}, each with its own key.{" "}
            <TextLink href={page}>Revoke the grants</TextLink> that you do not know.
          </li>
        )}
        <li>
          To start with less,{" "}
          <TextLink href={page}>renew its grants with lower limits, or observe it</TextLink>.
        </li>
        {agent.suspended && (
          <li>
            It is suspended, so <TextLink href={page}>reinstate it</TextLink> as well.
          </li>
        )}
      </ul>
    </Card>
  );
}
