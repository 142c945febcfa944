import { payStandingOrders } from "../../adapters/connectors/sandbox-standing-orders";
import type { Gateway } from "../../engine/gateway";
import { repeat, type Service } from "../../engine/repeat";

/** The sandbox bank has no process of its own, so the gateway tells it the time. */
export const startStandingOrders = (gateway: Gateway): Service =>
  repeat(gateway.log, 30_000, () => payStandingOrders(gateway.store, gateway.id, gateway.now()));
