import type { ConnectorAnswer } from "../../adapters/connectors/connector";
import type { Db } from "../../adapters/store/store";
import type { Gateway } from "../../engine/gateway";
import { permissionFor } from "../../kernel/grants/terms";
import { chainOf } from "../../kernel/lookup";
import { unpaid, writeLedger } from "./ledger";
import { seesInvoice } from "./providers/provider";

/** A reservation ends with its plan, so a run that can undo nothing still keeps no invoice from others. */
export async function unreserved<Row extends { reservedBy: string | null }>(db: Db, rows: Row[]) {
  const ids = [...new Set(rows.flatMap(({ reservedBy }) => reservedBy ?? []))];
  if (ids.length === 0) return rows;
  const plans = await db.plan.findMany({
    where: { id: { in: ids }, status: "running" },
    select: { id: true },
  });
  const running = new Set<string | null>(plans.map(({ id }) => id));
  return rows.filter(({ reservedBy }) => !running.has(reservedBy));
}

/** To a plan, an invoice outside what its chain allows for `operation` does not exist. */
export async function reserveInvoice(
  gateway: Gateway,
  plan: string,
  id: string,
  operation: string,
): Promise<ConnectorAnswer> {
  const state = gateway.peek();
  const chain = chainOf(state, state.plans.get(plan)!.grant);
  // A renewal may have dropped the operation since the token was spent.
  const nothing = { operation, limits: [], unattended: [] };
  const scope = {
    gateway,
    permissions: chain.map(({ terms }) => permissionFor(terms, operation) ?? nothing),
  };
  const where = { realm: gateway.id, id };
  // Loaded first, since a transaction must not wait for another connection.
  await gateway.sealer();
  return writeLedger(gateway, async (db) => {
    const invoice = await db.ledgerInvoice.findFirst({ where });
    if (invoice?.reservedBy === plan) return { status: "executed" };
    if (!invoice || !seesInvoice(scope, invoice)) return { status: "failed", code: "invoice_unknown" };
    // In this order, a plan that pays the invoice and then ends is seen by one test or the other.
    if ((await unreserved(db, [invoice])).length === 0) return { status: "failed", code: "invoice_reserved" };
    if ((await unpaid(gateway, db, [invoice])).length === 0)
      return { status: "failed", code: "invoice_paid" };
    await db.ledgerInvoice.updateMany({ where, data: { reservedBy: plan } });
    return { status: "executed" };
  });
}

/** Leaves another plan's reservation alone. */
export async function releaseInvoice(gateway: Gateway, plan: string, id: string): Promise<ConnectorAnswer> {
  const where = { realm: gateway.id, id, reservedBy: plan };
  await writeLedger(gateway, (db) => db.ledgerInvoice.updateMany({ where, data: { reservedBy: null } }));
  return { status: "executed" };
}
