import { Notice } from "@/components/ui/notice";
import { unwrapOrRedirect } from "@/lib/doors/auth/unwrap-or-redirect";
import { readDrift, readPanels } from "@/lib/features/oversight";
import { keyCode } from "@/lib/features/people/browser";
import type { Reviewer } from "@/lib/kernel/oversight/state";
import { BeforeAfter } from "../changes/views/before-after";
import type { ChangeProps, ChangeViews } from "../changes/views/change-view";
import { VersionCard } from "./drift/version-card";
import { panelFacts } from "./wording";

async function ReviewerChange({ change, gateway, caller }: ChangeProps<"reviewer.set">) {
  const before = unwrapOrRedirect(await readPanels(gateway, caller)).reviewers.find(
    ({ id }) => id === change.id,
  );
  const facts = (
    { name, family, key, simulated }: Pick<Reviewer, "name" | "family" | "key" | "simulated">,
    suspended: boolean,
  ) => ({
    Name: name,
    "Model family": family,
    Key: keyCode(gateway.crypto, key),
    Simulated: simulated ? "Yes" : "No",
    Status: suspended ? "Suspended" : "Active",
  });
  return (
    <>
      <Notice>
        Whoever holds this key sees the intents that are sent to its panels, with payees’ names and business
        cases.
      </Notice>
      <BeforeAfter
        title="Reviewer"
        before={before && facts(before, before.suspended)}
        after={facts(change, false)}
      />
    </>
  );
}

async function PanelChange({ change, gateway, caller }: ChangeProps<"panel.set">) {
  const before = unwrapOrRedirect(await readPanels(gateway, caller)).panels.find(
    ({ panel }) => panel.id === change.panel.id,
  );
  return (
    <BeforeAfter title="Panel" before={before && panelFacts(before.panel)} after={panelFacts(change.panel)} />
  );
}

async function EndOfProbation({ change, gateway, caller }: ChangeProps<"probation.end">) {
  const version = unwrapOrRedirect(await readDrift(gateway, caller)).find(
    ({ agent, model }) => agent === change.agent && model === change.model,
  );
  return (
    <>
      <Notice tone="warn">
        Rules about probation will no longer hold the intents that declare this version.
      </Notice>
      {version && <VersionCard version={version} />}
    </>
  );
}

export const OVERSIGHT_VIEWS = {
  "reviewer.set": {
    shows: ["id", "name", "family", "key", "simulated"],
    title: ({ id, name }) => `Set the reviewer “${name}” (${id})`,
    Body: ReviewerChange,
  },
  "reviewer.suspend": {
    shows: ["id"],
    title: async ({ id }, nameOf) => `Suspend the reviewer ${await nameOf("reviewer", id)}`,
  },
  "panel.set": {
    shows: ["panel"],
    title: ({ panel }) => `Set the panel ${panel.id}`,
    Body: PanelChange,
  },
  "probation.end": {
    shows: ["agent", "model"],
    title: async ({ agent, model }, nameOf) =>
      `End the probation of ${model} for ${await nameOf("agent", agent)}`,
    Body: EndOfProbation,
  },
} satisfies Partial<ChangeViews>;
