import type { Bill } from "../../../prisma/generated/sqlite/client";
import type { ConnectorAnswer } from "../../adapters/connectors/connector";
import type { Db } from "../../adapters/store/store";
import type { Gateway } from "../../engine/gateway";
import { permissionFor } from "../../kernel/grants/terms";
import { chainOf } from "../../kernel/lookup";
import { stillDue } from "../records/payable";
import { seesInvoice } from "./providers/provider";

/** A reservation ends with its plan, so a run that can undo nothing still keeps no invoice from others. */
export async function unreserved(db: Db, realm: string, bills: Bill[]): Promise<Bill[]> {
  const held = await db.billReservation.findMany({
    where: { realm, bill: { in: bills.map(({ id }) => id) } },
  });
  if (held.length === 0) return bills;
  const plans = await db.plan.findMany({
    where: { id: { in: [...new Set(held.map(({ plan }) => plan))] }, status: "running" },
    select: { id: true },
  });
  const running = new Set(plans.map(({ id }) => id));
  const reserved = new Set(held.filter(({ plan }) => running.has(plan)).map(({ bill }) => bill));
  return bills.filter(({ id }) => !reserved.has(id));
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
  const { id: realm, store } = gateway;
  const where = { realm_bill: { realm, bill: id } };
  return store.write(async ({ db, lock }) => {
    await lock(`invoices ${realm}`);
    if ((await db.billReservation.findUnique({ where }))?.plan === plan) return { status: "executed" };
    const bill = await db.bill.findFirst({ where: { realm, id, status: "listed" } });
    if (!bill || !seesInvoice(scope, bill)) return { status: "failed", code: "invoice_unknown" };
    // In this order, a plan that pays the invoice and then ends is seen by one test or the other.
    if ((await unreserved(db, realm, [bill])).length === 0)
      return { status: "failed", code: "invoice_reserved" };
    if ((await stillDue(db, realm, [bill])).length === 0) return { status: "failed", code: "invoice_paid" };
    await db.billReservation.upsert({ where, create: { realm, bill: id, plan }, update: { plan } });
    return { status: "executed" };
  });
}

/** Leaves another plan's reservation alone. */
export async function releaseInvoice(gateway: Gateway, plan: string, bill: string): Promise<ConnectorAnswer> {
  await gateway.store.write(({ db }) =>
    db.billReservation.deleteMany({ where: { realm: gateway.id, bill, plan } }),
  );
  return { status: "executed" };
}
