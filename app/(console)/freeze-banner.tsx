import { FreezeButton, scopeName } from "@/components/signing/freeze-button";
import { isNone, tallyText, type Tally } from "@/components/stops/wording";
import { Live } from "@/components/ui/live";
import { Notice } from "@/components/ui/notice";
import { TextLink } from "@/components/ui/text-link";
import { Time } from "@/components/ui/time";
import { UntrustedText } from "@/components/ui/untrusted-text";
import type { SignedIn } from "@/lib/doors/auth/signed-in";
import { unwrapOrRedirect } from "@/lib/doors/auth/unwrap-or-redirect";
import { listFreezes, personNames } from "@/lib/features/people";

function HandedOver({ label, status, tally }: { label: string; status: string; tally: Tally }) {
  return (
    !isNone(tally) && (
      <p className="font-medium">
        {label}: <TextLink href={`/intents?status=${status}`}>{tallyText(tally)}</TextLink>.
      </p>
    )
  );
}

export async function FreezeBanner({ gateway, caller, mayLift }: SignedIn & { mayLift: boolean }) {
  const freezes = unwrapOrRedirect(await listFreezes(gateway, caller));
  if (freezes.length === 0) return null;
  const nameOf = await personNames(gateway);
  return (
    <>
      {freezes.some(({ inFlight }) => !isNone(inFlight)) && <Live seconds={5} />}
      {freezes.map(({ key, scope, by, time, reason, inFlight, unknown, waiting }) => (
        <Notice
          key={key}
          tone={scope.of === "realm" ? "bad" : "warn"}
          title={
            <>
              {by ? nameOf(by) : "Procura"} froze {scopeName(scope)}
              {reason && <UntrustedText text={`: ${reason}`} className="font-normal" />}
            </>
          }
          action={mayLift && <FreezeButton frozen scope={scope} size="sm" />}
        >
          <p>
            Nothing has been handed to a connector for it since <Time at={time} />.{" "}
            {isNone(waiting) ? "Nothing waits." : `Waiting: ${tallyText(waiting)}.`}{" "}
            {mayLift && scope.of === "agent" && (
              <TextLink href={`/incidents?agent=${scope.id}`}>See what it did</TextLink>
            )}
          </p>
          <HandedOver label="Already in flight, and may still be paid" status="executing" tally={inFlight} />
          <HandedOver label="Sent earlier, with an unknown outcome" status="unknown" tally={unknown} />
        </Notice>
      ))}
    </>
  );
}
