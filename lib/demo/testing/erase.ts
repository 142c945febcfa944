import { draftRetention } from "../../features/evidence/erasure/retention";
import { witnessRound } from "../../features/evidence/witnessing";
import { isRefusal, orThrow } from "../../kernel/refusal";

export async function blockPayees(cast, ids) {
  const payees = ids.map((id) => {
    const { details, account, country, groups, verification } = cast.gateway.peek().payees.get(id);
    return { id, details, account, country, groups, verification, blocked: true };
  });
  orThrow(await cast.change({ kind: "payees.set", payees }));
}

/** Has two admins order an erasure of all that is in the log so far, as the console does. */
export async function orderErasure(cast, subject, options = {}) {
  await witnessRound(cast.gateway);
  const draft = await draftRetention(cast.gateway, cast.caller(cast.admins[0]), {
    kind: "attachments.erase",
    subject,
    ...options,
  });
  if (isRefusal(draft)) return draft;
  orThrow(await cast.signDraft(cast.admins[0], draft));
  return cast.signDraft(cast.admins[1], draft);
}
