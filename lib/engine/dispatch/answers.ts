import { mkdir, readdir, readFile, rename, rm, stat, utimes, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { setTimeout } from "node:timers/promises";
import { isRefusal } from "../../kernel/refusal";
import type { Gateway } from "../gateway";
import { settle, type LoggableAnswer } from "../settle";

const MAX_PAUSE_MS = 1000;
const ABANDONED_MS = 15_000;
const ANSWER_FILE = /^([0-9a-f]{32})\.json$/;

/**
 * Not every connector can give an answer twice, so each is kept until the log has it: in memory while the
 * process lives, and in the data folder for the next one.
 */
export function keepAnswers(gateway: Gateway) {
  const { log, sending } = gateway;
  const folder = join(gateway.folder, "answers", gateway.id);
  const pathOf = (intent: string) => join(folder, `${intent}.json`);
  /** The file's time says when its process last held the whole answer. */
  const stamp = (intent: string, time: Date) => utimes(pathOf(intent), time, time).catch(() => undefined);

  /** The body stays out, since it may hold names and erasure does not reach this folder. */
  async function save(intent: string, answer: LoggableAnswer) {
    log.warn({ intent, status: answer.status }, "A connector's answer waits for the database");
    try {
      await mkdir(folder, { recursive: true, mode: 0o700 });
      await writeFile(`${pathOf(intent)}.part`, JSON.stringify({ ...answer, result: undefined }), {
        flush: true,
      });
      await rename(`${pathOf(intent)}.part`, pathOf(intent));
    } catch (error) {
      log.error({ err: error, intent }, "The answer could not be saved, so it is in memory only");
    }
  }

  /** False if it must be tried again. Any other refusal means that the outcome is already known. */
  async function tryToLog(intent: string, answer: LoggableAnswer): Promise<boolean> {
    const settled = await settle(gateway, intent, answer);
    return !isRefusal(settled) || settled.refused !== "unavailable";
  }

  return {
    /** Resolves once the answer is logged, or is saved and the process is stopping. */
    async record(intent: string, answer: LoggableAnswer): Promise<void> {
      if (await tryToLog(intent, answer)) return;
      await save(intent, answer);
      for (let attempt = 1; !sending.isStopping; attempt++) {
        await setTimeout(Math.min(MAX_PAUSE_MS, attempt * 100));
        if (await tryToLog(intent, answer)) return rm(pathOf(intent), { force: true });
        await stamp(intent, new Date());
      }
      await stamp(intent, new Date(0));
    },

    /** Logs the saved answers that no process holds any longer. */
    async recordSaved(): Promise<void> {
      const names = await readdir(folder).catch(() => []);
      const intents = names.flatMap((name) => ANSWER_FILE.exec(name)?.[1] ?? []);
      await Promise.all(
        intents.map(async (intent) => {
          try {
            if (Date.now() - (await stat(pathOf(intent))).mtimeMs < ABANDONED_MS) return;
            const answer = JSON.parse(await readFile(pathOf(intent), "utf8")) as LoggableAnswer;
            if (await tryToLog(intent, answer)) await rm(pathOf(intent), { force: true });
          } catch (error) {
            // A replica that shares the folder got there first.
            if ((error as NodeJS.ErrnoException).code === "ENOENT") return;
            log.error({ err: error, file: pathOf(intent) }, "A saved answer could not be read");
          }
        }),
      );
    },
  };
}
