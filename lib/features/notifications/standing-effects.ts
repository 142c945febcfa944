import { insertRows } from "../../adapters/store/rows";
import type { Projector } from "../../engine/projector";
import { isEntry } from "../../kernel/all-commands";
import { shouldHaveUndone, standingEffects } from "../plans/standing-effects";
import { rowsAnnouncing } from "./notify";

/** No agent will put right what a failed plan left behind, so admins must hear of it. */
export const notifyOfStandingEffects: Projector = ({ entry }, projecting) => {
  if (!isEntry(entry, "plan.end") || !shouldHaveUndone(entry.outcome.status)) return;
  const { plan: id } = entry.command;
  const data = rowsAnnouncing(projecting, entry, {
    topic: "alerts",
    type: "plan.not_undone",
    title: "A plan did not complete, and some of its effects still stand",
    path: `/plans/${id}`,
    data: { id },
  });
  if (data.length === 0) return;
  projecting.writes.later(async (sql) => {
    if ((await standingEffects(sql, id)).length > 0) insertRows(sql, "Outbox", data);
  });
};
