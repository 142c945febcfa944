import { setTimeout } from "node:timers/promises";
import { readHead, type Head } from "../../adapters/store/entries";
import type { Gateway } from "../../engine/gateway";
import { repeat, type Service } from "../../engine/repeat";
import { haltOf } from "../../kernel/evidence/halt";
import type { Cosignature } from "../../kernel/tlog/cosignature";
import { askWitness } from "./ask-witness";
import { readCosigned, saveCosigned, type WitnessStatus } from "./cosigned";
import { reachWitness } from "./reach-witness";

const ROUND_MS = 400;
/** An idle log is cosigned afresh, so that its evidence stays current and a fault shows. */
const REFRESH_MS = 20_000;
/** How long a round waits for the other witnesses once it has a quorum. */
const STRAGGLER_MS = 300;

const outOfReach = {
  type: "witnesses.unreachable",
  title: "Nothing is being authorized: the witnesses have been out of reach for too long",
  lines: ["Work resumes by itself once a quorum cosigns."],
  path: "/log/witnesses",
};

/** Asks the realm's witnesses at once. One that has yet to answer an earlier round is left out. */
function witnessPanel(gateway: Gateway) {
  const statuses = new Map<string, WitnessStatus>();
  const asking = new Map<string, Promise<void>>();

  async function ask(
    witness: Parameters<typeof reachWitness>[1],
    head: Head,
    keep: (cosignature: Cosignature) => void,
  ) {
    const { vkey } = witness;
    const before = statuses.get(vkey) ??
      (await readCosigned(gateway)).witnesses.find((status) => status.vkey === vkey) ?? { vkey, size: 0 };
    const answer = await askWitness(gateway, reachWitness(gateway, witness), before, head).catch(
      (error: Error) => error.message,
    );
    if (typeof answer === "object") keep(answer);
    else if (answer && answer !== before.fault) gateway.log.warn({ witness: vkey }, answer);
    statuses.set(
      vkey,
      typeof answer === "object"
        ? { vkey, size: head.size, time: answer.timeSeconds * 1000 }
        : { ...before, fault: answer },
    );
  }

  return {
    idle: () => Promise.allSettled(asking.values()),
    async collect(head: Head) {
      const { witnesses, quorum } = gateway.peek().evidence.witnessing;
      const cosignatures: Cosignature[] = [];
      const needed = Math.max(quorum, 1);
      await new Promise<unknown>((resolve, reject) => {
        const keep = (cosignature: Cosignature) => {
          if (cosignatures.push(cosignature) === needed)
            void setTimeout(STRAGGLER_MS, undefined, { ref: false }).then(resolve);
        };
        const asked = witnesses.filter(({ vkey }) => !asking.has(vkey));
        for (const witness of asked)
          asking.set(
            witness.vkey,
            ask(witness, head, keep).finally(() => asking.delete(witness.vkey)),
          );
        Promise.all(asked.map(({ vkey }) => asking.get(vkey))).then(resolve, reject);
      });
      return {
        lines: cosignatures.length >= needed ? cosignatures.map(({ line }) => line).join("") : undefined,
        witnesses: witnesses.flatMap(({ vkey }) => statuses.get(vkey) ?? []),
      };
    },
  };
}

/** Has the head cosigned, and logs the cosignatures if they cover new work. Resolves to the size cosigned. */
export async function witnessRound(
  gateway: Gateway,
  panel = witnessPanel(gateway),
): Promise<number | undefined> {
  const { lastWork, witnessedSize, watched } = await gateway.read(({ evidence }) => ({
    ...evidence,
    watched: evidence.witnessing.witnesses.length > 0,
  }));
  if (!watched) return undefined;
  const head = await readHead(gateway.store.db, gateway.id);
  const { lines, witnesses } = await panel.collect(head);
  await saveCosigned(
    gateway,
    lines === undefined ? undefined : { size: head.size, checkpoint: head.checkpoint + lines },
    witnesses,
  );
  if (lines === undefined) return undefined;
  // If another replica logged a later checkpoint first, this is refused and nothing is lost.
  if (lastWork >= witnessedSize) {
    const root = head.checkpoint.split("\n")[2]!;
    await gateway.submit({ command: { kind: "log.witness", size: head.size, root, cosignatures: lines } });
  }
  return head.size;
}

/** The first round ends before anything else starts, so a restored backup is found out before it authorizes. */
export function startWitnessing(gateway: Gateway): Service {
  const panel = witnessPanel(gateway);
  let cosigned = { size: 0, time: 0 };

  async function roundIfDue() {
    const { size, evidence } = gateway.peek();
    const time = gateway.now();
    if (haltOf(gateway.peek(), time)?.code === "witnesses_unreachable")
      gateway.alerts.raise({ ...outOfReach, realm: gateway.id });
    if (
      evidence.witnessing.witnesses.length === 0 ||
      (size === cosigned.size && time < cosigned.time + REFRESH_MS)
    )
      return;
    cosigned = { size: (await witnessRound(gateway, panel)) ?? 0, time };
  }

  const attempt = () =>
    roundIfDue().catch((error: unknown) => gateway.log.error({ err: error }, "Witnessing failed"));
  const ready = attempt();
  const rounds = repeat(gateway.log, ROUND_MS, () => ready.then(roundIfDue));
  return {
    ready,
    async stop() {
      await Promise.all([ready, rounds.stop()]);
      await attempt();
      await panel.idle();
    },
  };
}
