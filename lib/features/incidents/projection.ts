import type { Projector } from "../../engine/projector";
import { isEntry } from "../../kernel/all-commands";

const SET_RECALL = `INSERT INTO "Recall" ("intent", "realm", "entry", "time", "person", "stage", "recovered") VALUES ?
  ON CONFLICT ("intent") DO UPDATE SET "entry" = excluded."entry", "time" = excluded."time",
  "person" = excluded."person", "stage" = excluded."stage", "recovered" = excluded."recovered"`;

export const projectRecalls: Projector = ({ entry }, { realm, writes }) => {
  if (!isEntry(entry, "intent.recall")) return;
  const { intent, by, stage, recovered = null } = entry.command;
  writes.later((sql) =>
    sql.send(SET_RECALL, [[intent, realm, entry.index, entry.time, by, stage, recovered]]),
  );
};
