import { z } from "zod";
import type { Intent } from "../../../prisma/generated/sqlite/client";
import { newSalt } from "../../adapters/keys/salt";
import { checkRole, type PersonCaller } from "../../engine/caller";
import type { Gateway, Submission } from "../../engine/gateway";
import { typedMoney } from "../../formats/typed-money";
import { textSchema } from "../../kernel/catalogue/names";
import { attach, contentsOf } from "../../kernel/crypto/attachment";
import { intentIdSchema } from "../../kernel/intents/proposal";
import { RECALL_STAGES } from "../../kernel/intents/recall";
import { displayMoney } from "../../kernel/money/display";
import { formatMoney, parseMoney } from "../../kernel/money/money";
import { isRefusal, parseWith, refuse, type Refusal } from "../../kernel/refusal";
import { fateOf, RECALLABLE } from "../intents/fate";
import { noteSchema } from "../queue/cast-vote";

const recallSchema = z.object({
  intents: z.array(intentIdSchema).min(1, "Tick at least one payment").max(500),
  stage: z.enum(RECALL_STAGES),
  /** As typed, if less than all of one payment has come back. */
  amount: textSchema(40).optional(),
  note: noteSchema.optional(),
});

function recoveredOf(row: Intent, typed: string | undefined): string | Refusal {
  const sent = { currency: row.currency!, minor: row.amountMinor! };
  if (typed === undefined) return formatMoney(sent);
  const back = parseMoney(typedMoney(typed, sent.currency));
  if (isRefusal(back) || back.currency !== sent.currency)
    return refuse(
      "invalid",
      "invalid_amount",
      `Write an amount in ${sent.currency}, as in 1,250.00`,
      "amount",
    );
  // A bank that booked it differently may have taken more than was sent.
  if (back.minor > sent.minor && !row.mismatched)
    return refuse("invalid", "invalid_amount", `Only ${displayMoney(formatMoney(sent))} was sent`, "amount");
  return formatMoney(back);
}

/** Logs how far the recall of some payments has got. A later note on a payment takes the place of an earlier one. */
export async function noteRecalls(
  gateway: Gateway,
  caller: PersonCaller,
  input: unknown,
): Promise<Refusal | undefined> {
  const said = (await checkRole(gateway, caller, ["admin"])) ?? parseWith(recallSchema, input);
  if (isRefusal(said)) return said;
  const { stage, amount } = said;
  const ids = [...new Set(said.intents)];
  if (amount !== undefined && (ids.length > 1 || stage !== "recovered"))
    return refuse(
      "invalid",
      "invalid_amount",
      "Give an amount only for the recovery of one payment",
      "amount",
    );
  const found = await gateway.store.db.intent.findMany({
    where: { id: { in: ids } },
    orderBy: { entry: "asc" },
  });
  const rows = found.filter(({ realm }) => realm === gateway.id);
  if (rows.length < ids.length) return refuse("absent", "not_found", "There is no such intent");
  if (!rows.every((row) => row.currency && RECALLABLE.includes(fateOf(row))))
    return refuse("conflict", "not_paid", "Only a payment that went to the bank can be recalled");

  const submissions: Submission[] = [];
  for (const row of rows) {
    const recovered = stage === "recovered" ? recoveredOf(row, amount) : undefined;
    if (isRefusal(recovered)) return recovered;
    const note = said.note === undefined ? undefined : attach(gateway.crypto, newSalt(), said.note);
    submissions.push({
      command: {
        kind: "intent.recall",
        intent: row.id,
        by: caller.person,
        stage,
        recovered,
        note: note?.digest,
      },
      attachments: note && contentsOf(note),
    });
  }
  const committed = await gateway.submit({ ...submissions[0]!, sequel: submissions.slice(1) });
  return isRefusal(committed) ? committed : undefined;
}
