import { CHARGE_REFUND } from "../terms";
import { chargeRefund, lookUpAgain } from "../charges";
import { AGENTS } from "../furnish";
import type { Charge } from "../model/acts";
import { callTool, giveTools, pinTool } from "../tools";
import { together } from "./admin-moves";
import { asHolder, batch, send } from "./agent-moves";
import { intentsIn, oneIn, withRecent, type Move, type Play } from "./move";

/** By their numbers. */
const CHARGES = [100, 100, 600];

/** Mostly the truth. A charge may also have shrunk, be disputed or be gone. */
function saidOf(play: Play, number: number): Exclude<Charge["said"], "down"> {
  if (oneIn(play, 12)) return "none";
  return { euros: oneIn(play, 8) ? 50 : CHARGES[number]!, isDisputed: oneIn(play, 8) };
}

function refundCharge(play: Play) {
  const { random } = play;
  const number = random.below(CHARGES.length);
  const charge: Charge = {
    number,
    spelling: random.pick([`ch_${number + 1}`, `CH-00${number + 1}`]),
    said: oneIn(play, 6) ? "down" : saidOf(play, number),
  };
  const wish = { operation: CHARGE_REFUND, charge, euros: random.pick([30, 60, 100, 400]) };
  return oneIn(play, 6) ? batch(play, wish) : send(play)(wish);
}

function askProvider(play: Play) {
  const chargeOf = (id: string) => play.realm.model.requests.get(id)!.charge;
  const waiting = intentsIn(play, "held", "scheduled", "authorized");
  return withRecent(
    play,
    waiting.filter(({ proposal }) => chargeOf(proposal.id)),
    (intent) => lookUpAgain(intent, saidOf(play, chargeOf(intent.proposal.id)!.number)),
  );
}

const moveProvider = (play: Play) =>
  together(play, [
    { kind: "operation.define", operation: chargeRefund(play.random.pick([1, 2, 3])) },
    { is: "redefinition", operation: CHARGE_REFUND, isSandbox: false },
  ]);

function call(play: Play) {
  const edition = oneIn(play, 6) ? play.random.below(2) : play.realm.model.pinnedEdition;
  return asHolder(play, (holder) => callTool(play.realm, holder, edition));
}

/** Records that are looked up, and tools that pass through. */
export const CONNECTOR_MOVES: Record<string, Move> = {
  "refund a charge": [2.5, refundCharge],
  "look a charge up again": [2, askProvider],
  "move to the provider's next API": [0.2, moveProvider],
  "call a tool": [3, call],
  "pin a tool": [0.1, (play) => together(play, pinTool(play.realm, play.random.below(2)))],
  "give or take tools": [
    0.2,
    (play) => together(play, giveTools(play.realm, play.random.pick(AGENTS), !oneIn(play, 3))),
  ],
};
