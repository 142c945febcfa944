import type { Gateway } from "../../engine/gateway";
import type { Primitives } from "../../kernel/crypto/primitives";
import type { PolicyEngine } from "../../kernel/policy/engine";
import type { Verdict } from "../../verify/report";
import { trustOf } from "../../verify/trust";
import { verifyBundle } from "../../verify/verify";
import { seededRandom } from "../random";
import { readCopy } from "./copy";
import { forgerAt } from "./forger";
import { tamperAtRandom } from "./random-tampering";

/** A pure function that is asked the same few things over and over, and answers each only once. */
function remembering<A extends unknown[], R>(pure: (...args: A) => R, keyOf: (...args: A) => string) {
  const answers = new Map<string, R>();
  return (...args: A): R => {
    const key = keyOf(...args);
    if (!answers.has(key)) answers.set(key, pure(...args));
    return answers.get(key)!;
  };
}

function quickParts({ crypto, policy }: Gateway): { crypto: Primitives; policy: PolicyEngine } {
  const verify = remembering(
    crypto.verify,
    (key, message, signature) => `${key.x} ${crypto.digest(message)} ${crypto.toBase64(signature, "base64")}`,
  );
  const validate = remembering(policy.validate, (...args) => crypto.digest(JSON.stringify(args)));
  return { crypto: { ...crypto, verify }, policy: { ...policy, validate } };
}

type Tally = Record<Verdict, number>;

/** Verifies `count` tampered copies of the bundles, and counts the verdicts by kind of tampering. */
export async function tamperingTrial(
  gateway: Gateway,
  bundles: string[],
  count: number,
  seed: string,
): Promise<Map<string, Tally>> {
  const verifier = { ...quickParts(gateway), trust: trustOf(gateway.crypto, gateway.peek()) };
  const verdictOn = async (text: string, latest: string[]) =>
    (await verifyBundle(verifier, [Buffer.from(text)], { latest })).report.verdict;
  const logs = bundles.map((bundle) => ({ bundle, seen: [readCopy(bundle).checkpoint] }));
  for (const { bundle, seen } of logs) {
    if ((await verdictOn(bundle, seen)) !== "valid") throw new Error("A log is not valid to begin with");
  }
  const [random, forger, tallies] = [seededRandom(seed), forgerAt(gateway), new Map<string, Tally>()];
  for (let tried = 0; tried < count; tried++) {
    const { bundle, seen } = random.pick(logs);
    const { kind, text, cosigned } = tamperAtRandom(bundle, forger, random);
    if (!tallies.has(kind)) tallies.set(kind, { valid: 0, invalid: 0, incomplete: 0 });
    tallies.get(kind)![await verdictOn(text, cosigned ? seen : [])]++;
  }
  return tallies;
}
