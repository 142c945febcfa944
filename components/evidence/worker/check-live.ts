import { get, set } from "idb-keyval";
import { splitHashTile, tilePath, type Tile } from "@/lib/formats/tlog/tile";
import { pinOf, type Audit } from "@/lib/verify/audit";
import { checkCosigned } from "@/lib/verify/cosigned";
import { emptyResults, type Report } from "@/lib/verify/report";
import { checkShown, reportOnShown } from "@/lib/verify/shown";
import { version } from "@/package.json";
import type { Job } from "../jobs";
import { verifyStream, type Pinned } from "./verify-stream";

/** About a second's work. A longer stretch waits to be asked for. */
const NEAR_ENTRIES = 10_000;

async function download(path: string): Promise<Response> {
  const response = await fetch(path);
  if (response.redirected) throw new Error("Your session has ended. Sign in again.");
  if (!response.ok) throw new Error(`The server answered ${response.status} for ${path}.`);
  return response;
}

/** Checks the entries on a page, and the log as far as `reach` says. What holds is remembered for next time. */
export async function checkLive(
  pinned: Pinned,
  { realm, leaves, reach }: Extract<Job, { kind: "live" }>,
): Promise<Report> {
  const { crypto, trust } = pinned;
  const pin = pinOf(pinned);
  // A result is of use only to the release that made it.
  const keys = { seen: `checkpoint ${pin}`, audit: `audit ${version} ${pin}` };
  const seen = await get<string>(keys.seen);
  const resume = reach === "all" ? undefined : await get<Audit>(keys.audit);
  const note = await (await download(`/log/${realm}/checkpoint`)).text();
  const readTile = async (tile: Tile) =>
    splitHashTile(new Uint8Array(await (await download(`/log/${realm}/${tilePath(tile)}`)).arrayBuffer()));
  const shown = { leaves, note, seen };
  const known = await checkShown(crypto, shown, readTile);

  async function readLog() {
    const { body } = await download(`/log/export?after=${resume?.realmLog.state.size ?? 0}`);
    const { report, audit } = await verifyStream(pinned, body!, { resume, known, latest: [note] });
    if (report.verdict === "valid") await set(keys.audit, audit);
    // The server's own checkpoint is no second opinion.
    if (!seen && !resume && report.checks.consistency === "passed") report.checks.consistency = "not_checked";
    return report;
  }

  const isFar = Number(note.split("\n")[1]) - (resume?.realmLog.state.size ?? 0) > NEAR_ENTRIES;
  const report = reach === "near" && isFar ? reportOnShown(pinned, shown, known) : await readLog();
  // While its witnesses are away the server may go back from its newest checkpoint to the last cosigned one.
  const isCosigned =
    trust.quorum === 0 || checkCosigned(pinned, note, undefined, emptyResults()) !== undefined;
  if (report.verdict !== "invalid" && report.checks.checkpoint === "passed" && isCosigned)
    await set(keys.seen, note);
  return report;
}
