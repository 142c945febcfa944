"use client";

import { ItemList } from "@/components/stops/item-list";
import { StopButton } from "@/components/stops/stop-button";
import { isNone } from "@/components/stops/wording";
import { Notice } from "@/components/ui/notice";
import type { Effects } from "@/lib/features/changes";

interface EffectsViewProps {
  effects: Effects;
  /** Offers to stop each item that would be released. Unless it is false, that is offered for standing orders. */
  mayStop?: boolean;
  onStopped?: (() => void) | undefined;
}

/** All that a change does to what is open. It has forms of its own, so it goes beside a form, never in one. */
export function EffectsView({ effects, mayStop, onStopped }: EffectsViewProps) {
  const { cancels, releases, pauses, inFlight, keepsRunning, freezesRealm } = effects;
  return (
    <div className="space-y-4">
      {freezesRealm && (
        <Notice tone="bad" title="This also freezes the whole realm">
          It leaves fewer than two admins who can sign. Nothing more is sent until two admins unfreeze it.
        </Notice>
      )}
      <ItemList
        verb="Releases"
        list={releases}
        action={
          mayStop
            ? ({ kind, id }) => (
                <StopButton
                  size="sm"
                  what={`this ${kind}`}
                  target={{ [`${kind}s`]: [id] }}
                  onStopped={onStopped}
                />
              )
            : undefined
        }
      >
        They can go with no further signature.
      </ItemList>
      <ItemList verb="Cancels" list={cancels}>
        Approved or not, an agent would have to propose them again.
      </ItemList>
      <ItemList
        verb="Does not stop"
        list={keepsRunning}
        action={
          mayStop === false
            ? undefined
            : ({ id }) => (
                <StopButton
                  size="sm"
                  what="this standing order"
                  target={{ intents: [id] }}
                  onStopped={onStopped}
                />
              )
        }
      >
        The bank goes on paying a standing order, to the details that it was given, until it is stopped.
      </ItemList>
      <ItemList verb="Pauses" list={pauses} />
      <ItemList verb="Cannot call back" list={inFlight}>
        They have already been handed to a connector.
      </ItemList>
      {!freezesRealm && isNone(cancels) && isNone(releases) && (
        <p className="text-sm text-muted">It cancels nothing and releases nothing.</p>
      )}
    </div>
  );
}
