import { onTestFinished } from "vitest";
import { vkeyOf } from "../../../kernel/tlog/note";
import { nodePrimitives as crypto } from "../../keys/node-primitives";
import { softwareSigner } from "../../keys/software-key";
import { openWitnessMemory } from "../memory";
import { serveWitness } from "../server";

/** A real witness on a free loopback port, stopped when the test ends. */
export async function startWitness({
  logs,
  file = ":memory:",
  signer = softwareSigner(),
  port = 0,
  nowMs = Date.now,
}) {
  const name = "witness.example/test";
  const witness = { name, signer, memory: openWitnessMemory(file), logVkeys: () => logs, nowMs };
  const errors = [];
  const server = await serveWitness(witness, { port, onError: (error) => errors.push(error) });
  let stopped;
  const stop = () => (stopped ??= server.close().then(() => witness.memory.close()));
  onTestFinished(stop);
  return {
    address: { url: server.url, vkey: vkeyOf(crypto, name, signer.publicKey, "witness") },
    witness,
    errors,
    stop,
  };
}
