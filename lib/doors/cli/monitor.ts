import { setTimeout } from "node:timers/promises";
import { textUpTo } from "../../formats/text-up-to";
import { isRefusal, refuse, type Refusal } from "../../kernel/refusal";
import { pinOf, type Audit, type Verifier } from "../../verify/audit";
import { headline, type Report } from "../../verify/report";
import { verifyBundle, type Verification } from "../../verify/verify";
import { askWitnesses } from "./ask-witnesses";
import { loadAudit, saveAudit } from "./audit-file";
import { readVerifier } from "./verify";
import { findingLine } from "./verify-output";

const SAVE_EVERY_MS = 60_000;
const MAX_CHECKPOINT_BYTES = 64 * 1024;
const SILENCE_MS = 60_000;
/** Outages pass by themselves, so these alert only once they have lasted. */
const PASSING_CODES = new Set(["too_few_cosignatures", "witness_silent", "latest_unverified"]);

interface MonitorOptions {
  trust: string;
  resume?: string;
  askWitnesses?: boolean;
  every: number;
  patience: number;
  json?: boolean;
}

interface Watch {
  verifier: Verifier;
  url: string;
  token: string;
  withWitnesses: boolean;
}

async function checkpointAt(url: string, signal: AbortSignal): Promise<string> {
  const response = await fetch(`${url}/checkpoint`, { signal, redirect: "error" });
  return (await textUpTo(response.body, MAX_CHECKPOINT_BYTES)) ?? "";
}

async function poll(
  { verifier, url, token, withWitnesses }: Watch,
  resume: Audit | undefined,
): Promise<Verification | Refusal> {
  const stalled = new AbortController();
  const watchdog = globalThis.setTimeout(() => stalled.abort(new Error("it stopped sending")), SILENCE_MS);
  try {
    const request = {
      headers: { authorization: `Bearer ${token}` },
      signal: stalled.signal,
      redirect: "error",
    } as const;
    // Witnesses are asked first, so that an honest log is never behind what they said.
    const heard = withWitnesses
      ? await askWitnesses(verifier.trust, await checkpointAt(url, stalled.signal))
      : undefined;
    const response = await fetch(`${url}/bundle?after=${resume?.realmLog.state.size ?? 0}`, request);
    if (!response.ok)
      return refuse(
        response.status < 500 ? "forbidden" : "unavailable",
        "log_unreachable",
        `${url} answered ${response.status}`,
      );
    return await verifyBundle(verifier, response.body!, {
      resume,
      ...heard,
      onProgress: () => watchdog.refresh(),
    });
  } catch (error) {
    return refuse(
      "unavailable",
      "log_unreachable",
      `${url} could not be read: ${(((error as Error).cause ?? error) as Error).message}`,
    );
  } finally {
    clearTimeout(watchdog);
  }
}

function alert(report: Report, json = false) {
  console.log(
    json
      ? JSON.stringify(report)
      : [`ALERT. ${headline(report)}`, ...report.findings.map(findingLine)].join("\n"),
  );
  process.exitCode = 1;
}

/** Follows a live log until its first finding, and then exits with status 1. */
export async function monitor(address: string, options: MonitorOptions): Promise<void> {
  const token = process.env.PROCURA_READER_TOKEN?.trim();
  if (!token) throw new Error("Set PROCURA_READER_TOKEN to a reader token from the console's Log page");
  const url = address.replace(/\/$/, "");
  if (!/^https?:\/\/.+\/log\/[\w-]+$/.test(url))
    throw new Error("Give the log's address, such as https://procura.bank.example/log/main");
  const watch = {
    verifier: readVerifier(options.trust),
    url,
    token,
    withWitnesses: options.askWitnesses ?? false,
  };
  function lastSaved() {
    const saved = options.resume === undefined ? undefined : loadAudit(options.resume);
    return saved?.pinned === pinOf(watch.verifier) ? saved : undefined;
  }
  let audit = lastSaved();
  let [wellAt, savedAt, told] = [Date.now(), 0, 0];

  for (; ; await setTimeout(options.every * 1000)) {
    const verified = audit?.realmLog.state.size;
    const result = await poll(watch, audit);
    const outOfPatience = Date.now() > wellAt + options.patience * 1000;
    if (isRefusal(result)) {
      if (outOfPatience || result.refused !== "unavailable") throw new Error(result.message);
      console.error(result.message);
      // A bundle that broke off may have left entries in the audit whose signatures were never confirmed.
      if (audit?.realmLog.state.size !== verified) audit = lastSaved();
      continue;
    }
    const { report } = result;
    if (report.findings.some(({ code }) => outOfPatience || !PASSING_CODES.has(code)))
      return alert(report, options.json);
    audit = result.audit;
    if (report.verdict === "valid") wellAt = Date.now();
    if (audit && options.resume && Date.now() > savedAt + SAVE_EVERY_MS) {
      saveAudit(options.resume, audit);
      savedAt = Date.now();
    }
    if (report.entries !== told) console.error(headline(report));
    told = report.entries;
  }
}
