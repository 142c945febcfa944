"use client";

import { useSyncExternalStore } from "react";
import { formatDay, formatOwnTime, formatRelative, formatTime } from "./time-format";

const TICK_MS = 10_000;

function onTick(notify: () => void) {
  const timer = setInterval(notify, TICK_MS);
  return () => clearInterval(timer);
}

const nextTick = () => Math.ceil(Date.now() / TICK_MS) * TICK_MS;

function Relative({ at }: { at: number }) {
  const now = useSyncExternalStore(onTick, nextTick, nextTick);
  return <span suppressHydrationWarning>{formatRelative(at, now)}</span>;
}

const never = () => () => {};

/** The server does not know the reader's zone, so it writes UTC. */
function OwnTime({ at, withSeconds }: { at: number; withSeconds: boolean }) {
  return useSyncExternalStore(
    never,
    () => formatOwnTime(at, withSeconds),
    () => formatTime(at, withSeconds),
  );
}

/** `at` is in milliseconds since the epoch. A time is shown in the reader's zone, with UTC in the tooltip. */
export function Time({
  at,
  format = "full",
}: {
  at: number;
  format?: "full" | "seconds" | "day" | "relative";
}) {
  return (
    <time
      dateTime={new Date(at).toISOString()}
      title={formatTime(at, true)}
      className="whitespace-nowrap tabular-nums"
    >
      {format === "relative" && <Relative at={at} />}
      {format === "day" && formatDay(at)}
      {(format === "full" || format === "seconds") && <OwnTime at={at} withSeconds={format === "seconds"} />}
    </time>
  );
}
