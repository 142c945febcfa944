import type { Connector } from "../../adapters/connectors/connector";
import { httpConnector } from "../../adapters/connectors/http-connector";
import { mcpConnector } from "../../adapters/connectors/mcp-connector";
import { sandboxBank } from "../../adapters/connectors/sandbox-bank";
import { smtpConnector } from "../../adapters/connectors/smtp-connector";
import { freshBlocks } from "../../engine/dispatch/blocks";
import type { Gateway } from "../../engine/gateway";
import type { ConnectorSettings as Configuration } from "../../kernel/catalogue/connector";
import { iso20022Connector } from "../bank/iso20022-connector";
import { registerConnector } from "../payees/register-connector";
import { providersConnector } from "../plans/providers-connector";

/** The running connector for what two admins configured. */
export function connect(gateway: Gateway, configuration: Configuration): Connector {
  const blockOn = async (id: string) => (await freshBlocks(gateway, [id])).get(id);
  switch (configuration.type) {
    case "sandbox":
      return sandboxBank(gateway.store, gateway.id);
    case "iso20022":
      return iso20022Connector(gateway, configuration);
    case "providers":
      return providersConnector(gateway);
    case "http":
      return httpConnector(configuration, blockOn, gateway.log);
    case "mcp":
      return mcpConnector(configuration, blockOn, gateway.log);
    case "smtp":
      return smtpConnector(configuration);
    case "executor":
      return {
        deduplicates: false,
        execute: () => Promise.reject(new Error("Only the outside executor performs its actions")),
      };
    case "register":
      return registerConnector(gateway);
  }
}
