import { cpSync, rmSync } from "node:fs";
import { join } from "node:path";
import { DATABASE_FILE } from "../../../engine/data-folder";
import { witnessRound } from "../../../features/evidence/witnessing";
import { beginWitnessing } from "../../witnessing";
import { enrol } from "./furnish";

/**
 * Restores a backup that the witness has overtaken, and starts a successor log. That revokes every grant
 * and changes the origin that auditors pin, so it comes first.
 */
export async function playSuccession(folder, withStage) {
  const [database, backup] = [DATABASE_FILE, "backup.db"].map((name) => join(folder, name));
  await withStage(async (stage) => {
    await (await enrol(stage, "early")).pay("acme", "10.00 EUR", "UNWITNESSED");
    await beginWitnessing(stage.cast);
    await stage.advance(60_000);
  });
  cpSync(database, backup);
  await withStage(async (stage) => {
    await stage.agent("early").pay("acme", "11.00 EUR", "FORGOTTEN");
    await stage.advance(60_000);
  });
  cpSync(backup, database);
  rmSync(backup);
  await withStage(async ({ gateway, change }) => {
    await witnessRound(gateway);
    const { identity, evidence } = gateway.peek();
    await change({
      kind: "log.succeed",
      origin: `${identity.origin}/2`,
      checkpoint: evidence.divergence.checkpoint,
    });
  });
}
