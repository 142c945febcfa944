import { Notice } from "@/components/ui/notice";
import { currentOperations } from "@/lib/kernel/lookup";
import { BeforeAfter } from "../changes/views/before-after";
import type { ChangeProps, ChangeViews } from "../changes/views/change-view";
import { connectorFacts } from "./facts";
import { addressOf } from "./wording";

async function ConnectorChange({ change: { connector }, gateway }: ChangeProps<"connector.set">) {
  const { before, affected } = await gateway.read((state) => ({
    before: state.connectors.get(connector.id),
    affected: currentOperations(state).flatMap((one) => (one.connector === connector.id ? [one.name] : [])),
  }));
  return (
    <>
      {addressOf(connector) && (
        <Notice tone="warn" title="Check the address">
          {connector.type === "smtp"
            ? "Agents’ messages, payees’ email addresses and any password named here will be sent there."
            : "Actions, payees’ bank details and any secret named in the headers will be sent there."}
          {affected.length > 0 && ` This applies at once to ${affected.join(", ")}, held intents included.`}
        </Notice>
      )}
      {connector.type === "mcp" && connector.passThrough?.length ? (
        <Notice tone="warn" title="Check that no tool which passes through can move money">
          No grant, rule or approver sees such a call, and the worst-case loss does not count it.
        </Notice>
      ) : null}
      <BeforeAfter
        title="Connector"
        before={before && connectorFacts(gateway.crypto, before)}
        after={connectorFacts(gateway.crypto, connector)}
      />
    </>
  );
}

export const CONNECTOR_VIEWS = {
  "connector.set": {
    shows: ["connector"],
    title: ({ connector }) => `Set the connector ${connector.id}`,
    Body: ConnectorChange,
  },
} satisfies Partial<ChangeViews>;
