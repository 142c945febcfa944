import { setTimeout } from "node:timers/promises";
import type { Head } from "../../adapters/store/entries";
import type { Gateway } from "../../engine/gateway";
import type { Witnessing } from "../../kernel/evidence/witnessing";
import type { Cosignature } from "../../kernel/tlog/cosignature";
import { CLOCK_LEEWAY_MS } from "../../kernel/tlog/punctuality";
import { askWitness, type Answer } from "./ask-witness";
import { readCosigned, type WitnessStatus } from "./cosigned";
import { reachWitness } from "./reach-witness";

/** How long a round waits for the other witnesses once it has a quorum. */
const STRAGGLER_MS = 300;
/** Less than a verifier allows, so that a cosignature accepted here never makes the log invalid. */
const MAX_SKEW_MS = CLOCK_LEEWAY_MS - 5000;
/** A witness that keeps failing is left alone for this long, by how many times in a row it has. */
const REST_SECONDS = [0, 1, 2, 5, 10];
const MAX_RETRY_AFTER_MS = 3_600_000;

type Witness = Witnessing["witnesses"][number];

interface Collected {
  /** The cosignatures, if they make a quorum. */
  lines: string | undefined;
  witnesses: WitnessStatus[];
  /** Whether any witness cosigned, whatever its clock said. */
  isExtended: boolean;
}

/** Asks the realm's witnesses at once, except those that owe an answer or are being left alone. */
export function witnessPanel(gateway: Gateway) {
  const statuses = new Map<string, WitnessStatus>();
  const asking = new Map<string, Promise<void>>();
  const resting = new Map<string, { failures: number; until: number }>();
  const { elapsed } = gateway.clock;

  function rest(vkey: string, retryAfterMs = 0) {
    const failures = resting.get(vkey)?.failures ?? 0;
    const ownMs = 1000 * (REST_SECONDS[failures] ?? REST_SECONDS.at(-1)!);
    const until = elapsed() + Math.max(ownMs, Math.min(retryAfterMs, MAX_RETRY_AFTER_MS));
    resting.set(vkey, { failures: failures + 1, until });
  }

  function statusAfter(answer: Answer, { vkey, size, time }: WitnessStatus, head: Head): WitnessStatus {
    if (answer.kind === "overtaken") return { vkey, size, time };
    if (answer.kind === "failed") return { vkey, size, time, fault: answer.message };
    if (answer.kind === "behind") {
      const fault = `The witness remembers only ${answer.size} entries, so it cannot vouch for this database.`;
      return { vkey, size, time, fault, isBehind: true };
    }
    const cosignedAt = answer.cosignature.timeSeconds * 1000;
    const skewMs = Math.abs(cosignedAt - gateway.now());
    return skewMs <= MAX_SKEW_MS
      ? { vkey, size: head.size, time: cosignedAt }
      : {
          vkey,
          size,
          time,
          fault: `The witness's clock is ${Math.round(skewMs / 1000)} s from the realm's.`,
        };
  }

  async function ask(witness: Witness, head: Head, atLeast: number) {
    const { vkey } = witness;
    const before = statuses.get(vkey) ??
      (await readCosigned(gateway)).witnesses.find((status) => status.vkey === vkey) ?? { vkey, size: 0 };
    const link = reachWitness(gateway, witness);
    const answer = await askWitness(gateway, link, head, { thoughtAt: before.size, atLeast }).catch(
      (error: Error): Answer => ({ kind: "failed", message: error.message }),
    );
    if (answer.kind === "cosigned" && witness.url !== undefined)
      gateway.realmClock.hear(`witness ${vkey}`, answer.cosignature.timeSeconds * 1000);
    const status = statusAfter(answer, before, head);
    statuses.set(vkey, status);
    if (status.fault && status.fault !== before.fault) gateway.log.warn({ witness: vkey }, status.fault);
    if (status.fault && witness.url !== undefined && (!status.isBehind || before.isBehind))
      rest(vkey, answer.kind === "failed" ? answer.retryAfterMs : 0);
    else resting.delete(vkey);
    return answer.kind === "cosigned" ? { ...answer.cosignature, counts: !status.fault } : undefined;
  }

  return {
    idle: () => Promise.allSettled(asking.values()),
    /** With `atLeast`, only witnesses that remember so many entries are shown the head. */
    async collect(head: Head, atLeast: number): Promise<Collected> {
      const { witnesses, quorum } = gateway.peek().evidence.witnessing;
      const needed = Math.max(quorum, 1);
      const rested = witnesses.filter(({ vkey }) => elapsed() >= (resting.get(vkey)?.until ?? -Infinity));
      // Witnesses that limit their rate would take turns for ever, unless all wait until a quorum can be asked.
      const asked =
        rested.length < needed && atLeast === 0 ? [] : rested.filter(({ vkey }) => !asking.has(vkey));
      const cosignatures: Cosignature[] = [];
      let isExtended = false;
      await new Promise<unknown>((resolve, reject) => {
        async function hear(witness: Witness) {
          const cosignature = await ask(witness, head, atLeast);
          isExtended ||= cosignature !== undefined;
          if (cosignature?.counts && cosignatures.push(cosignature) === needed)
            void setTimeout(STRAGGLER_MS, undefined, { ref: false }).then(resolve);
        }
        for (const witness of asked)
          asking.set(
            witness.vkey,
            hear(witness).finally(() => asking.delete(witness.vkey)),
          );
        Promise.all(asked.map(({ vkey }) => asking.get(vkey))).then(resolve, reject);
      });
      return {
        lines: cosignatures.length >= needed ? cosignatures.map(({ line }) => line).join("") : undefined,
        witnesses: witnesses.flatMap(({ vkey }) => statuses.get(vkey) ?? []),
        isExtended,
      };
    },
  };
}
