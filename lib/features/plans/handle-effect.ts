import { z } from "zod";
import { newSalt } from "../../adapters/keys/salt";
import { checkRole, type PersonCaller } from "../../engine/caller";
import type { Gateway } from "../../engine/gateway";
import { attach, contentsOf } from "../../kernel/crypto/attachment";
import { intentIdSchema } from "../../kernel/intents/proposal";
import { EFFECT_HANDLERS, notStanding } from "../../kernel/plans/handle-effect";
import { planIdSchema } from "../../kernel/plans/open-plan";
import { isRefusal, parseWith, type Refusal } from "../../kernel/refusal";
import { noteSchema } from "../queue/cast-vote";
import { loadPlan } from "./plan-view";

const handlingSchema = z.object({ plan: planIdSchema, effect: intentIdSchema, note: noteSchema });

/** Logs that a person has dealt with an effect which its plan did not undo. It changes nothing outside. */
export async function handleEffect(
  gateway: Gateway,
  caller: PersonCaller,
  input: unknown,
): Promise<Refusal | undefined> {
  const handling = (await checkRole(gateway, caller, EFFECT_HANDLERS)) ?? parseWith(handlingSchema, input);
  if (isRefusal(handling)) return handling;
  const { plan, effect } = handling;
  const loaded = await loadPlan(gateway, plan);
  if (!loaded?.notUndone.includes(effect)) return notStanding;
  const { step } = loaded.view.steps.find(({ intent }) => intent?.id === effect)!;
  const note = attach(gateway.crypto, newSalt(), handling.note);
  const committed = await gateway.submit({
    command: { kind: "effect.handle", plan, step, effect, by: caller.person, note: note.digest },
    attachments: contentsOf(note),
  });
  return isRefusal(committed) ? committed : undefined;
}
