import { readEntries, readLogged } from "../../adapters/store/entries";
import { checkRole, readAs, type PersonCaller } from "../../engine/caller";
import type { Gateway } from "../../engine/gateway";
import { inTurns, takingTurns } from "../../engine/in-turns";
import type { Entry } from "../../kernel/all-commands";
import { isRefusal, refuse, type ExplainedReason, type Refusal } from "../../kernel/refusal";
import { ROLES } from "../../kernel/state";
import { chainAsAt } from "../evidence/authority-trail";
import { fateOf, type Fate } from "../intents/fate";
import { viewOfApprovalRequest } from "../queue/approval-request-view";
import { authorityBehind } from "../queue/authority-view";
import { businessCaseAt } from "../queue/business-case";
import { readCautions } from "../queue/cautions";
import { namesIn } from "../queue/names";
import { accountsNamedBy } from "../queue/register-facts";
import { shownOf, type Ruled, type Shown } from "../queue/shown";
import { stoppableBy } from "../queue/stops";
import { happeningOf } from "../queue/timeline";
import { waitingBatch } from "../queue/waiting";
import { findBatch, rowsOfBatch, stopsOfLines, votesOnBatch } from "./stored-batch";

export interface BatchLine extends Shown {
  line: number;
  status: Fate;
  /** Whether a vote on the batch would decide it. */
  waits: boolean;
  /** Whether the reader could stop it. */
  mayStop: boolean;
  /** Why it ended, if it did so without executing. */
  reasons: ExplainedReason[];
}

/** Gives equal values one identity, so that a page carries each of them once. */
function sharing() {
  const seen = new Map<string, unknown>();
  return <T>(value: T): T => {
    const key = JSON.stringify(value);
    return (seen.get(key) ?? seen.set(key, value).get(key)) as T;
  };
}

/** A batch with all of its lines, since a vote covers them all. */
export async function readBatchDossier(gateway: Gateway, caller: PersonCaller, id: string) {
  const batch = (await checkRole(gateway, caller, ROLES)) ?? (await findBatch(gateway, id));
  if (!batch || isRefusal(batch)) return batch ?? refuse("absent", "not_found", "There is no such batch");
  const { db } = gateway.store;
  const index = Number(batch.entry);
  const { command } = await readLogged<"batch.submit">(db, gateway.id, index);

  const cautionsAbout = await readCautions(gateway);
  const live = await readAs(gateway, caller, ROLES, (state, person, time) => {
    const waiting = waitingBatch(state, id, time);
    const charges = new Map(
      waiting?.lines.map(({ checked: { charge } }) => [`${charge.operation} ${charge.currency}`, charge]),
    );
    return {
      open: new Map(waiting?.lines.map(({ intent }) => [intent.proposal.id, { ...intent }])),
      approvalRequest: waiting && {
        ...viewOfApprovalRequest(state, waiting.approvalRequest, person, time),
        replaces: index,
      },
      cautions: cautionsAbout(waiting?.lines.map(({ checked }) => checked) ?? []),
      stoppable: new Set(stoppableBy(state, { batches: [id] }, person, time)),
      deadline: waiting?.deadline,
      ...authorityBehind(state, command, [...charges.values()], time),
    };
  });
  if (isRefusal(live)) return live;
  const { open, stoppable, ...now } = live;
  const asAt = now.approvalRequest ? Infinity : index;
  now.chain = await chainAsAt(gateway, now.chain, asAt);

  const rows = await rowsOfBatch(gateway, batch);
  const decided = [];
  const giveWay = takingTurns();
  for await (const page of readEntries(db, gateway.id, index + 1, index + 1 + rows.length)) {
    for (const { leaf, attachments } of page)
      decided.push({ entry: JSON.parse(leaf) as Entry<"intent.propose">, attachments });
    await giveWay();
  }
  const share = sharing();
  const lines = await inTurns(decided, async ({ entry, attachments }): Promise<BatchLine> => {
    const { command: proposal, outcome } = entry;
    const first: Ruled = { proposal, findings: outcome.findings, obligations: [], policy: 0, deadline: 0 };
    const shown = await shownOf(gateway, open.get(proposal.id) ?? first, attachments);
    const line = entry.index - index;
    const { status, reasons } = rows[line - 1]!;
    const waits = open.has(proposal.id);
    return {
      ...{
        ...shown,
        line,
        waits,
        mayStop: stoppable.has(proposal.id),
        status: fateOf(rows[line - 1]!),
        holds: share(shown.holds),
        risk: share(shown.risk),
      },
      reasons: share(waits || status === "executed" ? [] : (JSON.parse(reasons) as ExplainedReason[])),
    };
  });

  const stops = await stopsOfLines(gateway, rows);
  const timeline = [...(await votesOnBatch(gateway, batch)).map(happeningOf), ...stops].sort(
    (left, right) => left.index - right.index,
  );
  return {
    ...{ id, time: Number(batch.time), lines, timeline, suppliedBy: command.suppliedBy, ...now },
    accounts: await accountsNamedBy(
      gateway,
      decided.map(({ entry }) => entry.command),
      asAt,
    ),
    businessCase: await businessCaseAt(gateway, index),
    names: await namesIn(gateway, now, timeline, command.suppliedBy ? [command.suppliedBy] : []),
  };
}

export type BatchDossier = Exclude<Awaited<ReturnType<typeof readBatchDossier>>, Refusal>;
