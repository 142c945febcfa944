import { setHolders } from "../adapters/connectors/sandbox-checks";
import { comment } from "../features/queue/comment";
import { formatMoney } from "../kernel/money/money";
import { orThrow } from "../kernel/refusal";
import { proposeBatchAs, uploadAs } from "./batches";
import type { Cast } from "./cast";
import { DIVERTED_ACCOUNT } from "./history";
import { seededRandom } from "./random";
import { SMALL_PAYEES, SUPPLIERS } from "./sample-bank";
import { payment, type ScriptedAgent } from "./scripted-agent";

/** Every payee holds its own account, but for one near miss and the account that a fraudster sent in. */
export function furnishDesk({ gateway }: Cast): Promise<void> {
  const holders = [...SUPPLIERS, ...SMALL_PAYEES].map(({ id, name, account }) => ({
    name: id === "stand-in-staffing" ? "Stand-In Staffing Nord GmbH" : name,
    account,
  }));
  return setHolders(gateway.store, gateway.id, [
    ...holders,
    { name: "Phantom Nominees UAB", account: DIVERTED_ACCOUNT },
  ]);
}

const INVOICE = `FICTIONAL FACILITIES GMBH (an invented supplier)

Invoice FIC-7741 to Example Savings Bank

Deep cleaning, 6 branches      6,900.00 EUR
Less deposit already paid     -1,000.00 EUR
Due                            5,900.00 EUR
`;

/** An invoice that was returned and sent again, and a weekly payment run with two lines to strike out. */
export async function playDesk(cast: Cast, payables: ScriptedAgent): Promise<void> {
  const { gateway } = cast;
  const documents = [await uploadAs(gateway, payables, INVOICE)];
  const invoice = async (amount: string, summary: string, replaces?: string) => {
    const action = payment("operating", "fictional-facilities", amount, "FIC-7741");
    return orThrow(await payables.propose(action, { case: { summary, documents }, replaces })).id;
  };
  const first = await invoice("6900.00 EUR", "Deep cleaning of six branches.");
  orThrow(await cast.vote("dev", first, "return", "The deposit of 1,000.00 EUR has not been deducted."));
  const second = await invoice("5900.00 EUR", "Corrected for the deposit.", first);
  orThrow(
    await comment(gateway, cast.caller("dev"), {
      intent: second,
      comment: "This now agrees with the invoice.",
    }),
  );

  const random = seededRandom("payment run");
  const ordinary = SUPPLIERS.filter(
    ({ id, usualEuros }) => usualEuros < 4000 && id !== "fictional-facilities",
  );
  const lines = ordinary.map(({ id, usualEuros }, position) => {
    const minor = BigInt(Math.round(100 * random.logNormal(usualEuros, 0.1)));
    return payment("operating", id, formatMoney({ minor, currency: "EUR" }), `RUN-${501 + position}`);
  });
  lines.splice(3, 0, payment("operating", "sample-security", "4410.00 EUR", "RUN-520"));
  lines.push(lines[0]!);
  const summary = "This week's payment run: every matched invoice that falls due by Friday.";
  orThrow(await proposeBatchAs(gateway, payables, lines, { case: { summary } }));
}
