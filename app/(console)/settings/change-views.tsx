import { scopeName } from "@/components/signing/freeze-button";
import { Notice } from "@/components/ui/notice";
import { formatTime } from "@/components/ui/time-format";
import type { NameOf } from "@/lib/features/changes";
import { personNames } from "@/lib/features/people";
import { openAmong } from "@/lib/features/queue";
import type { Change } from "@/lib/kernel/all-changes";
import { freezeKey } from "@/lib/kernel/stops/freezes";
import { BeforeAfter } from "../changes/views/before-after";
import type { ChangeProps, ChangeViews } from "../changes/views/change-view";
import { calendarFacts, settingsFacts } from "./facts";

async function SettingsChange({ change, gateway }: ChangeProps<"settings.set">) {
  const before = await gateway.read(({ settings }) => settingsFacts(settings));
  return <BeforeAfter title="Settings" before={before} after={settingsFacts(change.settings)} />;
}

async function CalendarChange({ change, gateway }: ChangeProps<"calendar.set">) {
  const before = await gateway.read(({ calendar }) => calendarFacts(calendar));
  return (
    <BeforeAfter title="Time zone and business days" before={before} after={calendarFacts(change.calendar)} />
  );
}

async function Unfreezing({ change, gateway }: ChangeProps<"freeze.lift">) {
  const freeze = await gateway.read(({ freezes }) => freezes.get(freezeKey(change.scope)));
  const nameOf = await personNames(gateway);
  const before = freeze
    ? `Frozen by ${freeze.by ? nameOf(freeze.by) : "Procura"} at ${formatTime(freeze.time)}`
    : "Running";
  const listed = change.releases ?? [];
  const ended = listed.length - openAmong(gateway.peek(), listed).filter(({ ending }) => !ending).length;
  return (
    <>
      {ended > 0 && (
        <Notice>
          Of the {listed.length} that this first listed, {ended} will not go, having been stopped or ended
          since.
        </Notice>
      )}
      <BeforeAfter
        title="Freeze"
        before={{ Status: before, Reason: freeze?.reason }}
        after={{ Status: "Running" }}
      />
    </>
  );
}

const named = async (scope: Change<"freeze.set">["scope"], nameOf: NameOf) =>
  scopeName(scope.of === "realm" ? scope : { ...scope, id: await nameOf(scope.of, scope.id) });

export const SETTINGS_VIEWS = {
  "settings.set": {
    shows: ["settings"],
    title: () => "Change the realm’s settings",
    Body: SettingsChange,
  },
  "calendar.set": {
    shows: ["calendar"],
    title: () => "Change the realm’s time zone and business days",
    Body: CalendarChange,
  },
  "freeze.set": {
    shows: ["scope"],
    title: async ({ scope }, nameOf) => `Freeze ${await named(scope, nameOf)}`,
  },
  "freeze.lift": {
    // What it releases is listed with the effects of every change.
    shows: ["scope", "releases"],
    title: async ({ scope }, nameOf) => `Unfreeze ${await named(scope, nameOf)}`,
    Body: Unfreezing,
  },
} satisfies Partial<ChangeViews>;
