import { ChangeButton } from "@/components/signing/change-button";
import { UntrustedText } from "@/components/ui/untrusted-text";
import { passedName, type McpConnector } from "@/lib/kernel/catalogue/outside-connector";

interface Props {
  connector: McpConnector;
  version: number;
  name: string;
  pin: string;
}

export function PassToolButton({ connector, version, name, pin }: Props) {
  const { passThrough = [] } = connector;
  const others = passThrough.filter((tool) => passedName(tool) !== name);
  const label = others.length < passThrough.length ? "Sign its new pin" : "Let it pass";
  return (
    <ChangeButton
      change={{ kind: "connector.set", connector: { ...connector, passThrough: [...others, { name, pin }] } }}
      replaces={version}
      size="sm"
      label={label}
      title={label}
      confirm="Sign and propose"
    >
      Once a second admin signs, agents that have this connector’s tools call <UntrustedText text={name} /> as
      it is now defined, with no grant, rule or approval.
    </ChangeButton>
  );
}
