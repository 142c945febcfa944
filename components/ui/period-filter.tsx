"use client";

import { useSearchParams } from "next/navigation";
import { useSyncExternalStore } from "react";
import { Input } from "./control";
import { InputFilter } from "./filters";

const never = () => () => {};
const ownZone = () => Intl.DateTimeFormat().resolvedOptions().timeZone;

/** A first and a last day, each with a time if one is wanted. The address keeps their zone, so a link means the same to all. */
export function PeriodFilter() {
  const params = useSearchParams();
  const own = useSyncExternalStore(never, ownZone, () => "UTC");
  const zone = params.get("zone") ?? (params.has("from") || params.has("to") ? "UTC" : own);
  const side = (name: "from" | "to", label: string, timeLabel: string) => (
    <span className="flex items-center gap-1">
      <InputFilter name={name} label={label} type="date" />
      <Input
        type="time"
        name={`${name}Time`}
        aria-label={timeLabel}
        defaultValue={params.get(`${name}Time`) ?? ""}
        className="max-w-28"
      />
    </span>
  );
  return (
    <>
      {side("from", "From", "Starting at")}
      {side("to", "To", "Ending at")}
      <input type="hidden" name="zone" value={zone} />
      <span className="text-xs text-muted">{zone}</span>
    </>
  );
}
