import { Fieldset, TextField } from "@/components/ui/field";
import { typed } from "@/components/ui/form-data";
import { counted } from "@/components/ui/time-format";
import { inWholeUnits } from "@/lib/formats/duration";
import type { Breaker } from "@/lib/kernel/agents/breaker-terms";

export function breakerText(breaker: Breaker | null | undefined): string {
  if (!breaker) return "";
  const { denials, rejections, seconds } = breaker;
  const counts = [denials && counted(denials, "denial"), rejections && counted(rejections, "rejection")];
  return `Frozen after ${counts.filter(Boolean).join(" or ")} in ${counted(...inWholeUnits(seconds))}`;
}

/** Null removes the breaker that the agent has. */
export function typedBreaker(data: FormData, held: Breaker | undefined): Breaker | null | undefined {
  const [denials, rejections, minutes = 0] = ["denials", "rejections", "seconds"].map((name) => {
    const text = typed(data, `breaker.${name}`);
    return text === undefined ? undefined : Number(text);
  });
  if (denials === undefined && rejections === undefined) return held && null;
  return { denials, rejections, seconds: Math.round(minutes * 60) };
}

export function BreakerFields({ breaker }: { breaker: Breaker | undefined }) {
  const count = { type: "number", min: 1, max: 1000 };
  return (
    <Fieldset
      label="Breaker"
      hint="Freezes the agent and alerts the admins. With both counts empty there is none."
    >
      <div className="grid grid-cols-3 gap-3">
        <TextField {...count} name="breaker.denials" label="Denials" defaultValue={breaker?.denials} />
        <TextField
          {...count}
          name="breaker.rejections"
          label="Rejections"
          defaultValue={breaker?.rejections}
        />
        <TextField
          type="number"
          step="any"
          name="breaker.seconds"
          label="Within minutes"
          defaultValue={(breaker?.seconds ?? 3600) / 60}
        />
      </div>
    </Fieldset>
  );
}
