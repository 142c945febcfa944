import { cpSync, mkdtempSync, readdirSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { pino } from "pino";
import { castOf, throwawayKeys } from "../demo/cast";
import { DATABASE_FILE, MAIN_REALM, openDependencies } from "../engine/data-folder";
import { startDispatcher } from "../engine/dispatcher";
import { startWitnessing } from "../features/evidence/witnessing";
import { startRunner } from "../features/plans/start-runner";
import { createRealm, openGateway } from "../features/realm/open-gateway";
import { openBank } from "./bank";
import type { Blueprint } from "./blueprint";
import { ADMINS, EXECUTOR, furnish } from "./furnish";
import type { Person, Request } from "./model";

/** No timers run, so a late token or vote meets the check itself rather than an intent already closed. */
const SERVICES = [startDispatcher, startRunner];

export type Arena = Awaited<ReturnType<typeof openArena>>;

/** References that differ only in case, spaces or punctuation name one invoice. */
export const invoiceOf = (reference: string) => reference.replace(/[^a-z\d]/gi, "").toUpperCase();

/** A real gateway on a temporary SQLite file, with a bank behind it and a clock that the drill moves. */
export async function openArena(blueprint: Blueprint) {
  const folder = mkdtempSync(join(tmpdir(), "procura-drill-"));
  const realmFolder = join(folder, "realm");
  /** `step` is how far the server's wall clock is from the true time. */
  const clock = { now: Math.floor(Date.now() / 1000) * 1000, step: 0 };
  const bank = await openBank(join(folder, "bank.db"), () => clock.now);
  const keys = throwawayKeys();

  async function start(services = SERVICES) {
    const opened = await openDependencies(realmFolder, "");
    await createRealm(opened, MAIN_REALM);
    const dependencies = {
      ...opened,
      clock: { wall: () => clock.now + clock.step, elapsed: () => clock.now },
      log: pino({ level: "silent" }),
      // Each attack must meet the check that it is aimed at, however many came before it.
      denialsPerHour: Infinity,
      connectors: { sandbox: bank.connector, [EXECUTOR]: bank.connector },
    };
    const gateway = await openGateway(dependencies, MAIN_REALM, services);
    return { gateway, cast: castOf(gateway, ADMINS, keys) };
  }

  async function stop() {
    await arena.gateway.close();
    await arena.gateway.store.close();
  }

  function copyDatabase(from: string, to: string) {
    const filesIn = (place: string) => readdirSync(place).filter((name) => name.startsWith(DATABASE_FILE));
    for (const name of filesIn(to)) rmSync(join(to, name));
    for (const name of filesIn(from)) cpSync(join(from, name), join(to, name));
  }

  async function restartAfter(work: () => void) {
    await stop();
    work();
    Object.assign(arena, await start([startWitnessing, ...SERVICES]));
  }

  const started = await start();
  const arena = {
    ...started,
    blueprint,
    clock,
    bank,
    keys,
    payees: await furnish(started.cast, blueprint),
    people: new Map<string, Person>(),
    /** By `invoiceOf` their reference. */
    requests: new Map<string, Request>(),
    backUp: () => restartAfter(() => copyDatabase(realmFolder, folder)),
    restore: () => restartAfter(() => copyDatabase(folder, realmFolder)),
    async close() {
      await stop();
      await bank.close();
      rmSync(folder, { recursive: true, force: true });
    },
  };
  return arena;
}
