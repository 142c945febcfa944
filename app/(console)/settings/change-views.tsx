import { scopeName } from "@/components/signing/freeze-button";
import { formatTime } from "@/components/ui/time-format";
import type { NameOf } from "@/lib/features/changes";
import { personNames } from "@/lib/features/people";
import type { Change } from "@/lib/kernel/all-changes";
import { freezeKey } from "@/lib/kernel/stops/freezes";
import { BeforeAfter } from "../changes/views/before-after";
import type { ChangeProps, ChangeViews } from "../changes/views/change-view";
import { settingsFacts } from "./facts";

async function SettingsChange({ change, gateway }: ChangeProps<"settings.set">) {
  const before = await gateway.read(({ settings }) => settingsFacts(settings));
  return <BeforeAfter title="Settings" before={before} after={settingsFacts(change.settings)} />;
}

async function Unfreezing({ change, gateway }: ChangeProps<"freeze.lift">) {
  const freeze = await gateway.read(({ freezes }) => freezes.get(freezeKey(change.scope)));
  const nameOf = await personNames(gateway);
  const before = freeze
    ? `Frozen by ${freeze.by ? nameOf(freeze.by) : "Procura"} at ${formatTime(freeze.time)}`
    : "Running";
  return <BeforeAfter title="Freeze" before={{ Status: before }} after={{ Status: "Running" }} />;
}

const named = async (scope: Change<"freeze.set">["scope"], nameOf: NameOf) =>
  scopeName(scope.of === "realm" ? scope : { ...scope, id: await nameOf(scope.of, scope.id) });

export const SETTINGS_VIEWS = {
  "settings.set": {
    shows: ["settings"],
    title: () => "Change the realm’s settings",
    Body: SettingsChange,
  },
  "freeze.set": {
    shows: ["scope"],
    title: async ({ scope }, nameOf) => `Freeze ${await named(scope, nameOf)}`,
  },
  "freeze.lift": {
    shows: ["scope"],
    title: async ({ scope }, nameOf) => `Unfreeze ${await named(scope, nameOf)}`,
    Body: Unfreezing,
  },
} satisfies Partial<ChangeViews>;
