import { readEntriesAt } from "../../adapters/store/entries";
import { readAs, type PersonCaller } from "../../engine/caller";
import type { Gateway } from "../../engine/gateway";
import type { Entry } from "../../kernel/all-commands";
import { batchOf } from "../../kernel/batches/lines";
import type { Proposal } from "../../kernel/intents/proposal";
import type { Status } from "../../kernel/intents/status";
import { isRefusal, type ExplainedReason, type Refusal } from "../../kernel/refusal";
import { ROLES } from "../../kernel/state";
import { chainAsAt } from "../evidence/authority-trail";
import { fateOf } from "../intents/fate";
import { verdictsIn } from "../oversight/verdicts";
import { withLatestFacts } from "../records/latest-facts";
import { recordsNamedBy } from "../records/record-view";
import { viewOfApprovalRequest } from "./approval-request-view";
import { authorityBehind } from "./authority-view";
import { businessCaseAt } from "./business-case";
import { readCautions } from "./cautions";
import { findIntent } from "./find-intent";
import { flagOf } from "./flags";
import { namesIn } from "./names";
import { accountsNamedBy, payeeRecordOf } from "./register-facts";
import { relatedTo } from "./related";
import { shownOf, type Ruled } from "./shown";
import { groundOfClosing, stoppableBy, stopsBehind } from "./stops";
import { happeningOf, verdictsOn } from "./timeline";
import { waitingIntent } from "./waiting";

/** How a finished intent was last ruled on. */
function lastRuling(proposal: Proposal, entries: Entry[]): Ruled {
  const ruled: Ruled = {
    proposal: withLatestFacts(proposal, entries),
    findings: undefined,
    obligations: [],
    policy: 0,
    deadline: 0,
  };
  for (const entry of entries) {
    const { outcome } = entry as { outcome: Partial<Ruled> };
    ruled.findings = outcome.findings ?? ruled.findings;
    if (outcome.obligations) ruled.policy = outcome.policy ?? ruled.policy;
    ruled.obligations = outcome.obligations ?? ruled.obligations;
  }
  return ruled;
}

/** The entry that carries the signed request from which an intent came. */
export async function requestIndexOf(
  { store }: Gateway,
  { source }: Proposal,
  index: number,
): Promise<number> {
  if (source.kind !== "plan") return source.kind === "batch" ? index - source.line : index;
  return Number((await store.db.plan.findUniqueOrThrow({ where: { id: source.plan } })).entry);
}

/** Everything that a person needs to judge one intent, or to see what became of it. */
export async function readDossier(gateway: Gateway, caller: PersonCaller, id: string) {
  const row = await findIntent(gateway, caller, id);
  if (isRefusal(row)) return row;
  const stored = await readEntriesAt(gateway.store.db, gateway.id, row.entries.split(",").map(Number));
  const entries = stored.map(({ leaf }) => JSON.parse(leaf) as Entry);
  const { command: proposal, outcome, index } = entries[0] as Entry<"intent.propose">;

  const cautionsAbout = await readCautions(gateway);
  const live = await readAs(gateway, caller, ROLES, (state, person, time) => {
    const open = state.intents.get(id);
    const waiting = waitingIntent(state, open, time);
    const charge = { operation: row.operation, currency: row.currency ?? undefined };
    return {
      open: open && { ...open },
      approvalRequest: waiting && {
        ...viewOfApprovalRequest(state, waiting.approvalRequest, person, time),
        replaces: open!.ruledAt,
      },
      mayStop:
        (open !== undefined || state.standingOrders.has(id)) &&
        stoppableBy(state, { intents: [id] }, person, time).length > 0,
      cautions: cautionsAbout(waiting?.lines.map(({ checked }) => checked) ?? []),
      inBatch: batchOf(state, proposal) !== undefined,
      ...authorityBehind(state, proposal, waiting ? [charge] : [], time),
    };
  });
  if (isRefusal(live)) return live;
  const { open, ...now } = live;
  // What can still go is shown as it would go now, and anything else as things stood when it was sent or proposed.
  const sent = entries.find(({ type }) => type === "token.spent");
  const asAt = sent?.index ?? (open && !open.ending ? Infinity : index);
  now.chain = await chainAsAt(gateway, now.chain, asAt);
  const ruled = open ?? lastRuling(proposal, entries);
  const shown = await shownOf(gateway, ruled, stored[0]!.attachments);
  const [stop] = await stopsBehind(gateway, [open?.ending?.ground, ...entries.map(groundOfClosing)]);
  const timeline = stored
    .map((entry, at) => ({ ...happeningOf(entry), ...verdictsOn(id, entries[at]!) }))
    .concat(stop ?? [])
    .sort((left, right) => left.index - right.index);
  const payeeRecord = await payeeRecordOf(gateway, proposal, ruled.findings?.payee);

  return {
    ...shown,
    ...now,
    status: open?.status ?? (row.status as Status),
    fate: open?.status ?? fateOf(row),
    play: row.money === "play" && row.currency !== null,
    wouldBe: outcome.status === "observed" ? outcome.wouldBe : undefined,
    reasons: JSON.parse(row.reasons) as ExplainedReason[],
    settlement: row.settlement,
    time: Number(row.time),
    source: proposal.source,
    accounts: await accountsNamedBy(gateway, [proposal], asAt),
    payeeRecord,
    records: await recordsNamedBy(gateway, ruled.proposal, ruled.findings),
    related: await relatedTo(gateway, row, shown.operation, {
      ...ruled.findings,
      replaces: proposal.replaces,
    }),
    businessCase: await businessCaseAt(gateway, await requestIndexOf(gateway, proposal, index)),
    flag: await flagOf(gateway, caller, row),
    timeline,
    stop,
    verdicts: verdictsIn(gateway.peek(), stored),
    names: await namesIn(gateway, now, timeline, payeeRecord?.changedBy),
  };
}

export type Dossier = Exclude<Awaited<ReturnType<typeof readDossier>>, Refusal>;
