import { formatMoney } from "../kernel/money/money";
import type { Random } from "./random";
import { SUPPLIERS, type Supplier } from "./sample-bank";
import { payment, type ScriptedAgent } from "./scripted-agent";

/** Suppliers of everyday things invoice more often than those of large ones. */
const BY_FREQUENCY = SUPPLIERS.flatMap((supplier) =>
  Array<Supplier>(supplier.usualEuros < 5000 ? 3 : 1).fill(supplier),
);

export function supplierNamed(id: string): Supplier {
  return SUPPLIERS.find((supplier) => supplier.id === id)!;
}

/** The scripted `payables` agent proposes to pay one invoice. */
export function payInvoice(
  payables: ScriptedAgent,
  random: Random,
  supplier = random.pick(BY_FREQUENCY),
  story: { jti?: string; euros?: number; reference?: string; summary?: string } = {},
) {
  const minor = BigInt(Math.round(100 * (story.euros ?? random.logNormal(supplier.usualEuros, 0.2))));
  const reference =
    story.reference ?? `${supplier.id.slice(0, 3).toUpperCase()}-${100_000 + random.below(900_000)}`;
  const summary =
    story.summary ??
    `Invoice ${reference} for ${supplier.sells} matches purchase order PO-${4000 + random.below(6000)} and its goods receipt.`;
  return payables.propose(
    payment("operating", supplier.id, formatMoney({ minor, currency: "EUR" }), reference),
    { case: { summary }, ...(story.jti && { jti: story.jti }) },
  );
}
