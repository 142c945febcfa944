import { Notice } from "@/components/ui/notice";
import { Time } from "@/components/ui/time";
import { UntrustedText } from "@/components/ui/untrusted-text";
import type { Happening } from "@/lib/features/queue";

/** `inFlight` is for what a connector already had when the stop was signed. */
export function StoppedNotice({ stop, by, inFlight }: { stop: Happening; by: string; inFlight?: boolean }) {
  return (
    <Notice
      tone="warn"
      title={
        <>
          {inFlight ? `${by} signed a stop` : `Stopped by ${by}`}, <Time at={stop.time} />
        </>
      }
    >
      {stop.note === undefined ? "The reason has been erased." : <UntrustedText text={stop.note} />}
      {inFlight && <p>It was already in flight, so it may still be paid. It will not be sent again.</p>}
    </Notice>
  );
}
