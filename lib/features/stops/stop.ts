import { z } from "zod";
import { checkOwnSignature, checkRole, readAs, type PersonCaller } from "../../engine/caller";
import type { Gateway } from "../../engine/gateway";
import type { Entry } from "../../kernel/all-commands";
import { exposureOf } from "../../kernel/catalogue/action";
import { attach, contentsOf } from "../../kernel/crypto/attachment";
import { canonical } from "../../kernel/crypto/canonical";
import { canBeClosed } from "../../kernel/intents/revalidate";
import { operationOf } from "../../kernel/lookup";
import { formatMoney } from "../../kernel/money/money";
import { totalsOf } from "../../kernel/money/totals";
import { isRefusal, parseWith, type Refusal } from "../../kernel/refusal";
import { personSignatureSchema } from "../../kernel/signing/signature";
import type { Claim } from "../../kernel/signing/statement";
import { reachOfStop, stopItemsSchema, type StopItems } from "../../kernel/stops/stop";
import { noteSchema } from "../queue/cast-vote";

/** What a stop would do if this person signed it now. Plain data, which goes to the browser. */
export interface StopDraft {
  /** What the signature covers. Batches and plans stay named whole, so that a step taken meanwhile is stopped too. */
  items: StopItems;
  /** The signer adds the subject: `stopSubject` of the items and their reason. */
  claim: Omit<Claim, "subject">;
  /** The ids of the intents and plans that would stop, and what those intents come to. */
  intents: string[];
  plans: string[];
  totals: string[];
  standingOrders: string[];
  /** Already with a connector. They may still execute, but are not sent again. */
  inFlight: string[];
  /** Not this person's to stop. */
  barred: string[];
}

/** `input` is `{ intents, batches, plans }`, each an optional list of ids. */
export async function draftStop(
  gateway: Gateway,
  caller: PersonCaller,
  input: unknown,
): Promise<StopDraft | Refusal> {
  return readAs(gateway, caller, ["admin", "approver"], (state, person, time) => {
    const asked = parseWith(stopItemsSchema, input);
    if (isRefusal(asked)) return asked;
    const { intents, plans, standingOrders, barred } = reachOfStop(state, asked, person, time);
    const stopping = intents.filter(canBeClosed).map(({ proposal }) => proposal);
    const amounts = stopping.map(({ action }) => exposureOf(operationOf(state, action), action.params));
    return {
      items: {
        ...asked,
        intents: asked.intents.filter((id) => state.intents.has(id) || state.standingOrders.has(id)),
      },
      claim: { realm: state.identity!.genesis, kind: "stop", replaces: 0 },
      intents: stopping.map(({ id }) => id),
      plans: plans.map(({ submission }) => submission.id),
      totals: totalsOf(amounts).map(formatMoney),
      inFlight: intents.filter((intent) => !canBeClosed(intent)).map(({ proposal }) => proposal.id),
      standingOrders: standingOrders.map(({ id }) => id),
      barred,
    };
  });
}

const signedStopSchema = z.object({
  items: stopItemsSchema,
  /** The signer chooses its salt, since they sign its digest. */
  note: z.object({ salt: z.base64url().min(16).max(64), text: noteSchema }),
  signature: personSignatureSchema,
});

/** Hands in a signed stop, and resolves to how much it stopped. */
export async function stop(
  gateway: Gateway,
  caller: PersonCaller,
  input: unknown,
): Promise<Entry<"stop">["outcome"] | Refusal> {
  const signed =
    (await checkRole(gateway, caller, ["admin", "approver"])) ?? parseWith(signedStopSchema, input);
  if (isRefusal(signed)) return signed;
  const { signature } = signed;
  const list = canonical(signed.items);
  const items = gateway.crypto.digest(list);
  const note = attach(gateway.crypto, signed.note.salt, signed.note.text);
  const committed =
    checkOwnSignature(caller, signature) ??
    (await gateway.submit({
      command: { kind: "stop", items, note: note.digest, signature },
      objects: { [items]: list },
      attachments: contentsOf(note),
    }));
  return isRefusal(committed) ? committed : committed.entry.outcome;
}
