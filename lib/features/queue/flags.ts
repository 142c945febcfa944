import { z } from "zod";
import type { Intent } from "../../../prisma/generated/sqlite/client";
import { newSalt } from "../../adapters/keys/salt";
import { readLogged } from "../../adapters/store/entries";
import { checkRole, type PersonCaller } from "../../engine/caller";
import type { Gateway } from "../../engine/gateway";
import { attach, contentsOf } from "../../kernel/crypto/attachment";
import { intentIdSchema } from "../../kernel/intents/proposal";
import { FLAG_VERDICTS } from "../../kernel/intents/remark";
import { formatMoney } from "../../kernel/money/money";
import { isRefusal, parseWith, refuse, type Refusal } from "../../kernel/refusal";
import { ROLES } from "../../kernel/state";
import { payeeName } from "../evidence/names";
import { fateOf } from "../intents/fate";
import { noteSchema } from "./cast-vote";
import { findIntent } from "./find-intent";

const PAGE_ROWS = 50;

/** Nobody reviews what their own agent did, or what they approved themselves. */
async function barOnReview(
  gateway: Gateway,
  { person }: PersonCaller,
  row: Intent,
): Promise<string | undefined> {
  const { agents } = gateway.peek();
  if (agents.get(agents.get(row.agent)!.root)!.owner === person)
    return "You cannot review this: you own the agent";
  const { db } = gateway.store;
  const { source } = (await readLogged<"intent.propose">(db, row.realm, row.entry)).command;
  const subjects = source.kind === "batch" ? [row.id, source.batch] : [row.id];
  const voted = await db.vote.findFirst({ where: { realm: row.realm, subject: { in: subjects }, person } });
  return voted ? "You cannot review this: you approved it" : undefined;
}

/** For a caller who has already been let in. */
export async function flagOf(gateway: Gateway, caller: PersonCaller, row: Intent) {
  const flag = await gateway.store.db.flag.findUnique({ where: { intent: row.id } });
  if (!flag) return undefined;
  return {
    verdict: flag.verdict,
    rules: JSON.parse(flag.rules) as string[],
    obstacle: await barOnReview(gateway, caller, row),
  };
}

const reviewSchema = z.object({
  intent: intentIdSchema,
  verdict: z.enum(FLAG_VERDICTS),
  note: noteSchema.optional(),
});

export async function reviewFlag(
  gateway: Gateway,
  caller: PersonCaller,
  input: unknown,
): Promise<Refusal | undefined> {
  const review = (await checkRole(gateway, caller, ROLES)) ?? parseWith(reviewSchema, input);
  if (isRefusal(review)) return review;
  const row = await findIntent(gateway, caller, review.intent);
  if (isRefusal(row)) return row;
  const flag = await flagOf(gateway, caller, row);
  if (!flag) return refuse("conflict", "not_flagged", "No rule marked this intent for review");
  if (flag.obstacle) return refuse("forbidden", "segregation_of_duties", flag.obstacle);
  const note = review.note === undefined ? undefined : attach(gateway.crypto, newSalt(), review.note);
  const committed = await gateway.submit({
    command: { ...review, kind: "flag.review", by: caller.person, note: note?.digest },
    attachments: note && contentsOf(note),
  });
  return isRefusal(committed) ? committed : undefined;
}

const filterSchema = z.object({
  verdict: z.enum(["open", ...FLAG_VERDICTS]).default("open"),
  cursor: z.coerce.number().int().min(0).optional(),
});

/** Flagged intents, newest first. */
export async function listFlags(gateway: Gateway, caller: PersonCaller, input: unknown) {
  const filter = (await checkRole(gateway, caller, ROLES)) ?? parseWith(filterSchema, input);
  if (isRefusal(filter)) return filter;
  const { db } = gateway.store;
  const flags = await db.flag.findMany({
    where: { realm: gateway.id, verdict: filter.verdict, entry: { lt: filter.cursor } },
    orderBy: { entry: "desc" },
    take: PAGE_ROWS + 1,
  });
  const page = flags.slice(0, PAGE_ROWS);
  const intents = await db.intent.findMany({ where: { id: { in: page.map(({ intent }) => intent) } } });
  const rows = page.map(async ({ intent, rules }) => {
    const row = intents.find(({ id }) => id === intent)!;
    const { id, time, operation, payee, currency, amountMinor } = row;
    return {
      ...{
        id,
        operation,
        time: Number(time),
        status: fateOf(row),
        rules: JSON.parse(rules) as string[],
      },
      payee: payee && (await payeeName(gateway, payee)),
      amount: currency && formatMoney({ currency, minor: amountMinor! }),
    };
  });
  return { rows: await Promise.all(rows), next: flags[PAGE_ROWS] && Number(page.at(-1)!.entry) };
}
