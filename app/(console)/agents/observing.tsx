import { ChangeButton } from "@/components/signing/change-button";

interface Named {
  id: string;
  name: string;
}

export const OBSERVING =
  "Its intents are decided and logged, and Procura sends nothing for it. Whatever it pays by its own means, no limit, rule or freeze here can stop.";
export const ENFORCING =
  "What its grants and the rules allow is really sent. Its limits start from what Procura has really paid, since nothing that was observed counts.";

export function Observe({ id, name }: Named) {
  return (
    <ChangeButton
      change={{ kind: "agent.observe", id }}
      label="Observe"
      title={`Observe ${name}?`}
      confirm="Sign and propose"
    >
      <p>This takes effect once a second admin signs. {OBSERVING}</p>
    </ChangeButton>
  );
}

export function Enforce({ id, name }: Named) {
  return (
    <ChangeButton
      variant="primary"
      change={{ kind: "agent.enforce", id }}
      label="Enforce"
      title={`Enforce ${name}?`}
      confirm="Sign and propose"
    >
      <p>This takes effect once a second admin signs. {ENFORCING}</p>
    </ChangeButton>
  );
}
