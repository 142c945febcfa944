import { attributesText } from "@/components/attributes/wording";
import { ExposureCard } from "@/components/exposure/exposure-card";
import { Notice } from "@/components/ui/notice";
import { TextLink } from "@/components/ui/text-link";
import { counted } from "@/components/ui/time-format";
import { unwrapOrRedirect } from "@/lib/doors/auth/unwrap-or-redirect";
import { readAgent } from "@/lib/features/grants";
import { personNames } from "@/lib/features/people";
import type { Gateway } from "@/lib/features/realm";
import type { Change } from "@/lib/kernel/all-changes";
import { thumbprint } from "@/lib/kernel/crypto/thumbprint";
import { isRefusal } from "@/lib/kernel/refusal";
import { BeforeAfter } from "../changes/views/before-after";
import type { ChangeProps, ChangeViews } from "../changes/views/change-view";
import { breakerText } from "./breaker";
import { ENFORCING, OBSERVING } from "./observing";

const factsOf = async (
  gateway: Gateway,
  { name, owner, key, models, tools, attributes, breaker }: Omit<Change<"agent.update">, "kind">,
) => ({
  Name: name,
  Owner: (await personNames(gateway))(owner),
  Key: `${key.crv} ${thumbprint(gateway.crypto, key)}`,
  "Trusted models": models.join(", "),
  "Pass-through tools of": tools?.join(", "),
  Attributes: attributesText(attributes),
  Breaker: breakerText(breaker),
});

async function AgentChange({ change, gateway, caller }: ChangeProps<"agent.enrol" | "agent.update">) {
  const found = await readAgent(gateway, caller, change.id);
  const before = isRefusal(found) ? undefined : found;
  return (
    <>
      {before?.kid !== thumbprint(gateway.crypto, change.key) && (
        <Notice tone="warn" title="Check the key’s thumbprint with whoever runs the agent">
          Whoever holds this key can use every grant of the agent.
          {before &&
            ` The old key stops working, and ${counted(before.subAgents, "sub-agent")} made with it.`}
        </Notice>
      )}
      <BeforeAfter
        title="Agent"
        before={before && (await factsOf(gateway, before))}
        after={await factsOf(gateway, {
          attributes: before?.attributes,
          breaker: before?.breaker,
          ...change,
        })}
      />
    </>
  );
}

async function Reinstatement({ change, gateway, caller }: ChangeProps<"agent.reinstate">) {
  const agent = unwrapOrRedirect(await readAgent(gateway, caller, change.id));
  const facts = await factsOf(gateway, agent);
  return (
    <>
      <BeforeAfter
        title="Agent"
        before={{
          Status: agent.suspended ? "Suspended" : "Active",
          "Suspended because": agent.suspendedFor,
          ...facts,
        }}
        after={{ Status: "Active", ...facts }}
      />
      <ExposureCard gateway={gateway} caller={caller} scope={{ of: "agent", id: change.id }} />
    </>
  );
}

function Enforcement({ change: { id }, gateway, caller, whole }: ChangeProps<"agent.enforce">) {
  return (
    <>
      <Notice tone="warn" title="The agent must stop paying by its own means">
        {ENFORCING} <TextLink href={`/agents/${id}/observation`}>See what would have happened</TextLink>
      </Notice>
      {!whole && <ExposureCard gateway={gateway} caller={caller} scope={{ of: "agent", id }} />}
    </>
  );
}

export const AGENT_VIEWS = {
  "agent.observe": {
    shows: ["id"],
    title: async ({ id }, nameOf) => `Observe the agent ${await nameOf("agent", id)}`,
    Body: () => (
      <Notice tone="warn" title="The agent will not be enforced">
        {OBSERVING}
      </Notice>
    ),
  },
  "agent.enforce": {
    shows: ["id"],
    title: async ({ id }, nameOf) => `Enforce the agent ${await nameOf("agent", id)}`,
    Body: Enforcement,
  },
  "agent.enrol": {
    shows: ["id", "name", "owner", "key", "models", "tools", "attributes", "breaker"],
    title: ({ id, name }) => `Enrol the agent “${name}” (${id})`,
    Body: AgentChange,
  },
  "agent.update": {
    shows: ["id", "name", "owner", "key", "models", "tools", "attributes", "breaker"],
    title: async ({ id }, nameOf) => `Change the agent ${await nameOf("agent", id)}`,
    Body: AgentChange,
  },
  "agent.suspend": {
    shows: ["id"],
    title: async ({ id }, nameOf) => `Suspend the agent ${await nameOf("agent", id)}`,
  },
  "agent.reinstate": {
    shows: ["id"],
    title: async ({ id }, nameOf) => `Reinstate the agent ${await nameOf("agent", id)}`,
    Body: Reinstatement,
  },
} satisfies Partial<ChangeViews>;
