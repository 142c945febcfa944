import { readAs, type PersonCaller } from "../../engine/caller";
import type { Gateway } from "../../engine/gateway";
import { haltOf } from "../../kernel/evidence/halt";
import { chainTo } from "../../kernel/grants/grant";
import { currentOperation, hasRole } from "../../kernel/lookup";
import { formatMoney } from "../../kernel/money/money";
import { isRefusal, type ExplainedReason } from "../../kernel/refusal";
import { readCosigned } from "../evidence/cosigned";
import { statusOf } from "../grants/grant-view";
import { OVERSEERS } from "../grants/names";

const STOPPED_SHOWN = 4;

/** One query for each status, so that each reads the end of an index. */
async function lastStopped(gateway: Gateway) {
  const latest = ["denied", "rejected"].map((status) =>
    gateway.store.db.intent.findMany({
      where: { realm: gateway.id, status },
      orderBy: { entry: "desc" },
      take: STOPPED_SHOWN,
    }),
  );
  const rows = (await Promise.all(latest)).flat().sort((left, right) => Number(right.entry - left.entry));
  return gateway.read((state) =>
    rows
      .slice(0, STOPPED_SHOWN)
      .map(({ id, time, status, agent, operation, currency, amountMinor, reasons }) => ({
        id,
        time: Number(time),
        status: status as "denied" | "rejected",
        agent: state.agents.get(state.agents.get(agent)!.root)!.name,
        operation: currentOperation(state, operation)!.definition.title,
        amount: currency ? formatMoney({ currency, minor: amountMinor! }) : undefined,
        reason: (JSON.parse(reasons) as ExplainedReason[])[0]?.message ?? "",
      })),
  );
}

/** What waits, what was stopped and how the witnesses are. */
export async function readOverview(gateway: Gateway, caller: PersonCaller) {
  const now = await readAs(gateway, caller, OVERSEERS, (state, person, time) => ({
    unknown: [...state.intents.values()].filter(({ status }) => status === "unknown").length,
    // A sub-agent's grant is meant to be short, and cannot be renewed.
    expiring: [...state.grants.values()].filter(
      (grant) => grant.issuers.length > 0 && statusOf(chainTo(state.grants, grant), time) === "expiring",
    ).length,
    witnessing: state.evidence.witnessing,
    halt: haltOf(state, time)?.message,
    frozen: state.freezes.has("realm"),
    mayEdit: hasRole(person, "admin"),
  }));
  if (isRefusal(now)) return now;
  const cosigned = await readCosigned(gateway);
  const witnesses = now.witnessing.witnesses.map(({ vkey, url }) => ({
    ...cosigned.witnesses.find((status) => status.vkey === vkey),
    name: vkey.split("+")[0]!,
    local: url === undefined,
  }));
  const exceptions = await gateway.store.db.bankLine.count({ where: { realm: gateway.id, open: true } });
  return { ...now, witnesses, exceptions, stopped: await lastStopped(gateway) };
}

export type Overview = Exclude<Awaited<ReturnType<typeof readOverview>>, { refused: unknown }>;
