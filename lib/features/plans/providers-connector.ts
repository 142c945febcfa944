import type { Connector, ConnectorAnswer, Order } from "../../adapters/connectors/connector";
import type { Gateway } from "../../engine/gateway";
import { stillOpen } from "../connectors/still-open";
import { releaseInvoice, reserveInvoice } from "./reservations";

/** Performs the actions that Procura has providers for. Doing any of them twice is harmless. */
export function providersConnector(gateway: Gateway): Connector {
  async function execute({ id, operation: { service }, action }: Order): Promise<ConnectorAnswer> {
    switch (service) {
      case "review":
        // Reaching here means that a person has approved it, which is all that was asked.
        return { status: "executed", result: { confirmed: true } };
      case "reserve":
      case "release": {
        const { source } = stillOpen(gateway, id).proposal;
        if (source.kind !== "plan") return { status: "failed", code: "plan_only" };
        const invoice = String(action.params.invoice);
        return service === "reserve"
          ? reserveInvoice(gateway, source.plan, invoice, action.operation)
          : releaseInvoice(gateway, source.plan, invoice);
      }
      default:
        return { status: "failed", code: "no_provider" };
    }
  }
  return { deduplicates: true, execute };
}
