import { ChangeButton } from "@/components/signing/change-button";

export const OBSERVING =
  "Its intents are decided and logged, and Procura sends nothing for it. Whatever it pays by its own means, no limit, rule or freeze here can stop.";
export const ENFORCING =
  "What its grants and the rules allow is really sent. Its limits start from what Procura has really paid, since nothing that was observed counts.";

export function ObserveOrEnforce({ id, name, observed }: { id: string; name: string; observed: boolean }) {
  const label = observed ? "Enforce" : "Observe";
  return (
    <ChangeButton
      variant={observed ? "primary" : undefined}
      change={{ kind: observed ? "agent.enforce" : "agent.observe", id }}
      label={label}
      title={`${label} ${name}?`}
      confirm="Sign and propose"
    >
      <p>This takes effect once a second admin signs. {observed ? ENFORCING : OBSERVING}</p>
    </ChangeButton>
  );
}
