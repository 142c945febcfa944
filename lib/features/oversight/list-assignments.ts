import { z } from "zod";
import { readEntry } from "../../adapters/store/entries";
import type { Gateway, Logged } from "../../engine/gateway";
import { profileIn } from "../../formats/entries/profile-schemas";
import { MAX_WAIT_SECONDS } from "../../kernel/agents/request";
import type { Action } from "../../kernel/catalogue/action";
import { attachedText } from "../../kernel/crypto/attachment";
import { policyRequestOf } from "../../kernel/intents/policy-request";
import { normalize } from "../../kernel/intents/normal-form";
import type { OpenIntent } from "../../kernel/intents/open-intent";
import { awaits, reviewOf, subjectOf } from "../../kernel/oversight/reviews";
import type { Review, TestIntent } from "../../kernel/oversight/state";
import { isRefusal, parseWith, type Refusal } from "../../kernel/refusal";
import type { RealmState } from "../../kernel/state";
import { businessCaseAt } from "../queue/business-case";
import { requestIndexOf } from "../queue/dossier";
import { briefOf, briefSchema, type Assignment, type Brief } from "./brief";
import { readAsReviewer, type ReviewerCaller } from "./reviewer-caller";

export const assignmentQuerySchema = z.object({
  wait: z.coerce
    .number()
    .min(0)
    .default(0)
    .describe(`Seconds to wait while there is no work, at most ${MAX_WAIT_SECONDS}`),
  limit: z.coerce.number().int().min(1).max(100).default(20),
});

interface Due {
  id: string;
  review: Review;
  digest: string;
  read(): Promise<Brief>;
}

async function attached({ store, id, crypto }: Gateway, index: number, digest: string): Promise<unknown> {
  const content = (await readEntry(store.db, id, index))?.attachments?.[digest] ?? "";
  if (crypto.digest(content) !== digest)
    throw new Error(`An attachment of entry ${index} does not match its digest`);
  return JSON.parse(attachedText(content));
}

async function briefOfIntent(gateway: Gateway, state: RealmState, intent: OpenIntent) {
  const { proposal, findings, index, time } = intent;
  const request = policyRequestOf(normalize(state, intent), findings, time, state);
  const { params } = (await attached(gateway, index, proposal.action.digest)) as Action;
  const { summary } = await businessCaseAt(gateway, await requestIndexOf(gateway, proposal, index));
  return briefOf(request, params, summary);
}

const briefOfTest = async (gateway: Gateway, { index, brief }: TestIntent) =>
  (await attached(gateway, index, brief)) as Brief;

function dueFrom(gateway: Gateway, state: RealmState, reviewer: string, time: number): Due[] {
  const due: Due[] = [];
  for (const [id, intent] of state.intents) {
    const review = reviewOf(intent);
    if (review && awaits(review, reviewer, time))
      due.push({
        id,
        review,
        digest: intent.proposal.action.digest,
        read: () => briefOfIntent(gateway, state, intent),
      });
  }
  for (const [id, test] of state.oversight.tests) {
    if (awaits(test, reviewer, time))
      due.push({ id, review: test, digest: test.brief, read: () => briefOfTest(gateway, test) });
  }
  return due.sort((left, right) => left.review.until - right.review.until || (left.id < right.id ? -1 : 1));
}

async function assignmentOf(gateway: Gateway, { id, review, digest, read }: Due): Promise<Assignment> {
  const brief = await read();
  const registered = brief.payee && gateway.peek().payees.get(brief.payee.id);
  const profile = registered && (await gateway.profile(registered.details));
  if (profile) brief.payee!.name = profileIn<"payee">(profile).name;
  return {
    id,
    subject: subjectOf(gateway.crypto, id, digest, review),
    deadline: new Date(review.until).toISOString(),
    // Parsing puts the members in one order, whatever the brief was made from.
    brief: briefSchema.parse(brief),
  };
}

const summons = ({ entry }: Logged) =>
  entry.type === "test.sent" || (entry.outcome as { summons?: object }).summons !== undefined;

/** What awaits a reviewer's verdict, soonest deadline first. Nothing in it shows what another has answered. */
export async function listAssignments(
  gateway: Gateway,
  caller: ReviewerCaller,
  query: unknown,
  signal?: AbortSignal,
): Promise<{ items: Assignment[] } | Refusal> {
  const asked = parseWith(assignmentQuerySchema, query, "invalid_query");
  if (isRefusal(asked)) return asked;
  let over = false;
  let wake = () => {};
  const end = () => {
    over = true;
    wake();
  };
  const timer = setTimeout(end, Math.min(asked.wait, MAX_WAIT_SECONDS) * 1000);
  const stopListening = gateway.onCommit((logged) => void (logged.some(summons) && wake()));
  signal?.addEventListener("abort", end);
  try {
    do {
      const woken = new Promise<void>((resolve) => (wake = resolve));
      const due = await readAsReviewer(gateway, caller, (state, time) =>
        dueFrom(gateway, state, caller.reviewer, time),
      );
      if (isRefusal(due)) return due;
      if (due.length > 0)
        return {
          items: await Promise.all(due.slice(0, asked.limit).map((each) => assignmentOf(gateway, each))),
        };
      await woken;
    } while (!over);
    return { items: [] };
  } finally {
    clearTimeout(timer);
    stopListening();
    signal?.removeEventListener("abort", end);
  }
}
