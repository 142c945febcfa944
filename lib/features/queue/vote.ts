import { checkRole, type PersonCaller } from "../../engine/caller";
import type { Gateway } from "../../engine/gateway";
import { subjectSchema } from "../../kernel/approvals/vote";
import type { Status } from "../../kernel/intents/status";
import { isRefusal, parseWith, type Refusal } from "../../kernel/refusal";
import { castVote, sealVote, signedVoteSchema } from "./cast-vote";

const voteSchema = signedVoteSchema.extend({ subject: subjectSchema });

/** Casts a signed vote. The last approval that an intent needs also mints and spends its token. */
export async function vote(
  gateway: Gateway,
  caller: PersonCaller,
  input: unknown,
): Promise<{ status: Status; index: number; raised: boolean } | Refusal> {
  const signed = (await checkRole(gateway, caller, ["approver"])) ?? parseWith(voteSchema, input);
  if (isRefusal(signed)) return signed;
  const { subject } = signed;
  const { cast, attachments } = sealVote(gateway, signed);
  const committed = await castVote<"intent.vote">(
    gateway,
    caller,
    { command: { kind: "intent.vote", subject, ...cast }, attachments },
    ({ intents }) => [intents.get(subject.id)],
  );
  if (isRefusal(committed)) return committed;
  const { entry, logged } = committed;
  const status = logged.findLast(({ progress }) => progress?.status)?.progress?.status;
  return {
    status: status ?? entry.outcome.status,
    index: entry.index,
    raised: entry.outcome.raised !== undefined,
  };
}
