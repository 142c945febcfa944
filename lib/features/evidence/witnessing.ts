import { setTimeout } from "node:timers/promises";
import { readHead } from "../../adapters/store/entries";
import type { Gateway } from "../../engine/gateway";
import { repeat, type Service } from "../../engine/repeat";
import { haltOf } from "../../kernel/evidence/halt";
import { refuse } from "../../kernel/refusal";
import { readCosigned, saveCosigned } from "./cosigned";
import { dropVoucher, hasVoucher, sizeToRemember } from "./vouching";
import { witnessPanel } from "./witness-panel";

const ROUND_MS = 400;
/** An idle log is cosigned afresh, so that its evidence stays current and a fault shows. */
const REFRESH_MS = 20_000;
/** How many rounds a new replica gives the others to vouch for it, before it serves without. */
const ROUNDS_FOR_REPLICAS = 8;

const outOfReach = {
  type: "witnesses.unreachable",
  title: "Nothing is being authorized: the witnesses have been out of reach for too long",
  lines: ["Work resumes by itself once a quorum cosigns."],
  path: "/log/witnesses",
};

const UNVOUCHED =
  "No witness has confirmed that the database holds the whole log, so nothing is being authorized";
const REMEDY =
  'Bring back the witness, or the witness.db that this server had. If that cannot be done, make sure that the database has lost nothing, reconcile with the bank, and run "procura vouch" on this server\'s data folder';

const unvouched = refuse("unavailable", "log_unvouched", `${UNVOUCHED}. ${REMEDY}`);

/** One process's dealings with the witnesses. It shows a forgetful one the head only once that is vouched for. */
function witnessRounds(gateway: Gateway) {
  const panel = witnessPanel(gateway);
  let isVouched = false;
  let firstSeen: string | undefined;

  async function collect(atLeast: number) {
    const { lastWork, witnessedSize } = await gateway.read(({ evidence }) => ({ ...evidence }));
    const head = await readHead(gateway.store.db, gateway.id);
    const { lines, witnesses, isExtended } = await panel.collect(head, atLeast);
    const cosigned =
      lines === undefined ? undefined : { size: head.size, checkpoint: head.checkpoint + lines };
    await saveCosigned(gateway, cosigned, witnesses);
    // If another replica logged a later checkpoint first, this is refused and nothing is lost.
    if (lines !== undefined && lastWork >= witnessedSize) {
      const root = head.checkpoint.split("\n")[2]!;
      await gateway.submit({ command: { kind: "log.witness", size: head.size, root, cosignatures: lines } });
    }
    return { size: cosigned?.size, isExtended, isAnyBehind: witnesses.some(({ isBehind }) => isBehind) };
  }

  /** How many entries a witness must remember, unless something else has vouched for the database. */
  async function stillToShow(): Promise<number> {
    const { checkpoint, witnesses } = await readCosigned(gateway);
    // Only a process that has been vouched for stores a new cosignature, so that is another replica's word.
    if (checkpoint !== (firstSeen ??= checkpoint) || (await hasVoucher(gateway))) return 0;
    return gateway.read(({ evidence }) => sizeToRemember(evidence, witnesses));
  }

  return {
    idle: panel.idle,
    isVouched: () => isVouched,
    /** Has the head cosigned, and logs the cosignatures if they cover new work. Resolves to the size cosigned. */
    async next(): Promise<number | undefined> {
      if (await gateway.read(({ evidence }) => evidence.witnessing.witnesses.length === 0))
        return void (isVouched = true);
      if (isVouched) return (await collect(0)).size;
      const atLeast = await stillToShow();
      const { size, isExtended, isAnyBehind } = await collect(atLeast);
      isVouched = atLeast === 0 || isExtended;
      return isVouched && isAnyBehind && atLeast > 0 ? (await collect(0)).size : size;
    },
  };
}

export const witnessRound = (gateway: Gateway) => witnessRounds(gateway).next();

/** Nothing is authorized until the database has been vouched for, so one that lost entries is found out first. */
export function startWitnessing(gateway: Gateway): Service {
  const { elapsed } = gateway.clock;
  const rounds = witnessRounds(gateway);
  let cosigned = { size: 0, at: -Infinity };
  // A log that has diverged is halted already, and its admins need a server that is ready.
  const isInDoubt = () => !rounds.isVouched() && !gateway.peek().evidence.divergence;
  gateway.holdBack(() => (isInDoubt() ? unvouched : undefined));

  /** A replica whose own witness is new waits for this one's next cosignature. */
  async function isAnyBehind() {
    const { witnesses } = gateway.peek().evidence.witnessing;
    return (await readCosigned(gateway)).witnesses.some(
      (status) => status.isBehind && witnesses.some(({ vkey }) => vkey === status.vkey),
    );
  }

  async function roundIfDue() {
    const state = gateway.peek();
    const [at, wasVouched] = [elapsed(), rounds.isVouched()];
    if (haltOf(state, gateway.now())?.code === "witnesses_unreachable")
      gateway.alerts.raise({ ...outOfReach, realm: gateway.id });
    if (wasVouched && state.evidence.witnessing.witnesses.length === 0) return;
    const isDue =
      !wasVouched ||
      state.size !== cosigned.size ||
      at >= cosigned.at + REFRESH_MS ||
      gateway.realmClock.fault() !== undefined;
    if (!isDue && !(await isAnyBehind())) return;
    cosigned = { size: (await rounds.next()) ?? 0, at };
    if (!wasVouched && rounds.isVouched()) dropVoucher(gateway);
  }

  async function firstRounds() {
    await roundIfDue();
    for (let round = 0; round < ROUNDS_FOR_REPLICAS && isInDoubt() && (await isAnyBehind()); round++)
      await setTimeout(ROUND_MS).then(roundIfDue);
  }

  async function laterRound() {
    if (isInDoubt()) {
      const notice = { title: UNVOUCHED, lines: [`${REMEDY}.`], path: "/log/witnesses" };
      gateway.alerts.raise({ ...notice, type: "log.unvouched", realm: gateway.id });
    }
    await roundIfDue();
  }

  const logFailure = (error: unknown) => gateway.log.error({ err: error }, "Witnessing failed");
  const ready = firstRounds().catch(logFailure);
  const repeating = repeat(gateway.log, ROUND_MS, () => ready.then(laterRound));
  return {
    ready,
    async stop() {
      await Promise.all([ready, repeating.stop()]);
      await roundIfDue().catch(logFailure);
      await rounds.idle();
    },
  };
}
