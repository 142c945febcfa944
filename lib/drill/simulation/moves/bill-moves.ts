import { sealBill } from "../../../kernel/records/import-ledger";
import { APPROVERS, PAYEES } from "../furnish";
import type { Act } from "../model/acts";
import { handedOver } from "../model/model";
import { ANY_DIGEST, deed, eurosText, type Deed, type Realm } from "../realm";
import { batch, send } from "./agent-moves";
import { oneIn, withRecent, type Move, type Play } from "./move";

type Billed = Extract<Act, { is: "billed" }>;

/** An import that lists one bill at `euros`. */
export function listBill(realm: Realm, bill: Billed, euros: number): Deed[] {
  const { payee, number, importer: importedBy } = bill;
  const bills = [{ ...sealBill(realm.stage.tag, payee, `BILL-${number}`), amount: eurosText(euros) }];
  const counts = { invoices: 1, added: 0, changed: 0, removed: 0, skipped: 0 };
  const after = realm.log.state.ledger?.imports.at(-1);
  return [
    deed(
      `${importedBy ?? "the operator"} imports bills`,
      {
        kind: "ledger.import",
        after,
        importedBy,
        counts,
      },
      () => [{ is: "began an import", person: importedBy }],
    ),
    deed(
      `the import lists bill ${number} of ${payee} at ${euros} EUR`,
      { kind: "ledger.list", payee, bills, closed: [], texts: ANY_DIGEST },
      () => [bill],
    ),
  ];
}

function importNew(play: Play) {
  const { realm, random } = play;
  const [payee, euros] = [random.pick(PAYEES), random.pick([60, 100, 100, 600])];
  const importer = oneIn(play, 2) ? random.pick(APPROVERS) : undefined;
  return listBill(realm, { is: "billed", number: realm.serial++, payee, euros, importer }, euros);
}

const onBill = (play: Play, use: (bill: Billed) => Deed[] | undefined) =>
  withRecent(play, [...play.realm.model.bills.values()], use);

/** The accounting system has booked whatever has been executed, or nothing yet. */
function importAgain(play: Play, bill: Billed) {
  const { model, log } = play.realm;
  const booked = handedOver(model).filter(
    ({ id, bill: paid, record, words }) =>
      paid === bill.number &&
      !record &&
      !log.state.intents.has(id) &&
      words.every(({ word }) => word !== "refused"),
  );
  const euros = oneIn(play, 3) ? 0 : booked.reduce((sum, request) => sum + request.euros, 0);
  return listBill(play.realm, bill, Math.max(0, bill.euros - euros));
}

function paymentOf({ random }: Play, { payee, number, euros }: Billed) {
  const reference = random.pick([`BILL-${number}`, `Invoice BILL-00${number}`, `BILL-${number} less 2%`]);
  return { payee, reference, euros: random.pick([euros, 20, 30, 60]) };
}

export const BILL_MOVES: Record<string, Move> = {
  "import a bill": [0.4, importNew],
  "import again": [0.4, (play) => onBill(play, (bill) => importAgain(play, bill))],
  "pay a bill": [
    3,
    (play) =>
      onBill(play, (bill) =>
        oneIn(play, 6) ? batch(play, paymentOf(play, bill)) : send(play)(paymentOf(play, bill)),
      ),
  ],
};
