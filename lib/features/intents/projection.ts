import type { NewIntent, Progress } from "../../adapters/store/writes";
import type { Projector } from "../../engine/projector";
import { isEntry, type Entry } from "../../kernel/all-commands";
import type { Reason } from "../../kernel/approvals/obligation";
import { moneyMovedBy } from "../../kernel/bank/play-money";
import { exposureOf, type Action } from "../../kernel/catalogue/action";
import { paramOfType, type Operation } from "../../kernel/catalogue/operation";
import { foldText } from "../../kernel/catalogue/sealed-action";
import { attachedText, type Contents } from "../../kernel/crypto/attachment";
import type { ObservedRuling, Ruling } from "../../kernel/intents/open-intent";
import { grantNamed, operationOf } from "../../kernel/lookup";
import type { PolicyEngine } from "../../kernel/policy/engine";
import type { ExplainedReason } from "../../kernel/refusal";
import type { RealmState } from "../../kernel/state";
import { causesIn } from "./causes";
import { explain, type Explainable } from "./explain";

const textOf = (attachments: Contents | undefined, digest: string | undefined) => {
  const content = digest === undefined ? undefined : attachments?.[digest];
  return content === undefined ? undefined : attachedText(content);
};

/** As much as a bank carries of a reference. */
export const searchKeyOf = (text: string) => /^.{0,140}/su.exec(foldText(text))![0];

export function referenceKeyOf(operation: Operation, params: Action["params"]): string | null {
  const reference = params.reference ?? params[paramOfType(operation, "text") ?? ""];
  return reference === undefined ? null : searchKeyOf(String(reference));
}

export function reasonsOf(
  policy: PolicyEngine,
  state: RealmState,
  grounds: Explainable[],
): ExplainedReason[] {
  return grounds.map((ground) =>
    explain(ground, (rule) => policy.inForce(state.policy).rules.get(rule)?.reason),
  );
}

function groundsOf(ruling: Ruling | ObservedRuling): Reason[] {
  if ("grounds" in ruling) return ruling.grounds;
  if (ruling.status === "observed" && ruling.wouldBe === "executed")
    return [{ code: "within_authority" }, ...ruling.obligations];
  if (ruling.status !== "authorized") {
    // An agent reads its reasons, so they name no other agent's intent.
    const { twin, repeats, repeatsOwn } = ruling.findings ?? {};
    const earlier = new Map(
      repeatsOwn && [
        ["duplicate", twin],
        ["resubmitted", repeats],
      ],
    );
    return ruling.obligations.map((due) => ({ ...due, earlier: earlier.get(due.code) }));
  }
  const flags = ruling.obligations?.filter(({ kind }) => kind === "flag") ?? [];
  return [{ code: ruling.approved ? "approved" : "within_authority" }, ...flags];
}

/** A ruling as its agent is told it. */
export const decisionOf = (
  ruling: Ruling | ObservedRuling,
  say: (grounds: Reason[]) => ExplainedReason[],
) => ({
  status: ruling.status,
  wouldBe: ruling.status === "observed" ? ruling.wouldBe : undefined,
  reasons: say(groundsOf(ruling)),
});

function progressOf(
  state: RealmState,
  entry: Entry,
  attachments: Contents | undefined,
  say: (grounds: Explainable[]) => ExplainedReason[],
): Progress {
  if (
    isEntry(entry, "intent.propose") ||
    isEntry(entry, "token.mint") ||
    isEntry(entry, "intent.recheck") ||
    isEntry(entry, "intent.resume")
  ) {
    return decisionOf(entry.outcome, say);
  }
  if (isEntry(entry, "review.conclude"))
    return { status: entry.outcome.status, reasons: say(entry.outcome.obligations) };
  if (isEntry(entry, "token.spend") || isEntry(entry, "intent.recount")) return entry.outcome;
  if (isEntry(entry, "intent.close"))
    return { status: entry.outcome.status, reasons: say([entry.outcome.ground]) };
  if (isEntry(entry, "intent.defer")) {
    const { code, attempt, waitSeconds } = entry.command;
    const next = new Date(entry.time + waitSeconds * 1000).toISOString().replace(/\.\d+/, "");
    const detail = `attempt ${attempt} got ${code}, and the next is due at ${next}`;
    return { status: entry.outcome.status, reasons: say([{ code: "retrying", detail }]) };
  }
  if (isEntry(entry, "intent.accept")) {
    const { status, late } = entry.outcome;
    const reasons = late && say([{ code: "outcome_resolved" }]);
    return { status, reasons, settlement: "submitted", result: textOf(attachments, entry.command.result) };
  }
  if (isEntry(entry, "intent.settle")) {
    const {
      status,
      code = status === "failed" ? "connector_refused" : "outcome_unknown",
      result,
      settlement,
      mismatch,
    } = entry.command;
    const reasons =
      status === "executed"
        ? entry.outcome.late
          ? say([{ code: "outcome_resolved" }])
          : undefined
        : say([{ code, detail: mismatch }]);
    return {
      // A further reason for an unknown outcome is no news to those who follow its status.
      status: status === "unknown" && entry.outcome.late ? undefined : status,
      reasons,
      settlement: entry.outcome.settlement ?? settlement,
      result: textOf(attachments, result),
    };
  }
  if (isEntry(entry, "intent.vote")) {
    const { status } = entry.outcome;
    if (entry.command.decision === "approve")
      return { status, reasons: entry.outcome.raised && say(state.intents.get(entry.intent!)!.obligations) };
    const note = textOf(attachments, entry.command.note);
    return {
      status,
      reasons: say([{ code: status }]).map(({ code, message }) => ({
        code,
        message: note ? `${message}: ${note}` : message,
      })),
    };
  }
  return {};
}

function newIntent(
  state: RealmState,
  { command, outcome, index, time }: Entry<"intent.propose">,
  attachments: Contents | undefined,
): NewIntent {
  const { action, agent } = command;
  const operation = operationOf(state, action);
  const exposure = exposureOf(operation, action.params);
  const plain = textOf(attachments, action.digest);
  const params = plain ? (JSON.parse(plain) as Action).params : {};
  return {
    entry: index,
    time,
    agent,
    grant: grantNamed(state, command.grant)?.id ?? command.grant,
    operation: action.operation,
    params: JSON.stringify(params),
    reference: referenceKeyOf(operation, params),
    payee: (action.params[paramOfType(operation, "payee") ?? ""] as string | undefined) ?? null,
    currency: exposure?.currency ?? null,
    amountMinor: exposure?.minor ?? null,
    risk: outcome.findings?.risk.score ?? null,
    money: moneyMovedBy(state, operation),
  };
}

export const projectIntent: Projector = (logged, { state, policy, writes }) => {
  const { entry, attachments } = logged;
  if (entry.intent === undefined) return;
  logged.progress = progressOf(state, entry, attachments, (grounds) => reasonsOf(policy, state, grounds));
  const created = isEntry(entry, "intent.propose") ? newIntent(state, entry, attachments) : undefined;
  writes.intent(entry.intent, entry.index, { ...logged.progress, ...causesIn(entry) }, created);
};
