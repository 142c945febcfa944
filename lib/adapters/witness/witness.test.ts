import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { expect, onTestFinished, test, vi } from "vitest";
import { openCheckpoint, signCheckpoint } from "../../kernel/tlog/checkpoint";
import { vkeyOf } from "../../kernel/tlog/note";
import { numberedLeaves, treeOf } from "../../kernel/tlog/testing/tree";
import { serveLocally } from "../../sdk/testing/served";
import { conformanceJson, describeConformance } from "../../testing/conformance";
import { nodePrimitives as crypto } from "../keys/node-primitives";
import { softwareSigner } from "../keys/software-key";
import { lastCosigned, overHttp, requestCosignature } from "./client";
import { startWitness } from "./testing/witness";

const origin = "bank.example/log";
const signer = softwareSigner();
const logs = [vkeyOf(crypto, origin, signer.publicKey)];

async function offer({ address }, oldSize, size, history = "leaf") {
  const tree = treeOf(numberedLeaves(size, history));
  const checkpoint = signCheckpoint(crypto, { origin, ...tree.head() }, [signer]);
  const proof = oldSize > size ? [] : await tree.prover().consistency(oldSize);
  return requestCosignature(overHttp(address), { oldSize, proof, checkpoint });
}

function temporaryFile() {
  const folder = mkdtempSync(join(tmpdir(), "procura-witness-"));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  return join(folder, "witness.db");
}

const post = ({ address }, body) => fetch(`${address.url}/add-checkpoint`, { method: "POST", body });

test("a witness follows a growing log and tells monitors where it is", async () => {
  const running = await startWitness({ logs, nowMs: () => 1_800_000_000_999 });
  expect((await lastCosigned(overHttp(running.address), origin)).code).toBe("witness_silent");
  expect(await offer(running, 0, 3)).toMatchObject({
    kind: "cosigned",
    cosignature: { timeSeconds: 1_800_000_000 },
  });
  expect((await offer(running, 3, 300)).kind).toBe("cosigned");
  expect(openCheckpoint(crypto, await lastCosigned(overHttp(running.address), origin), logs).size).toBe(300);
});

test("after a restart it still refuses a fork and a rollback", async () => {
  const file = temporaryFile();
  const before = await startWitness({ logs, file });
  await offer(before, 0, 5);
  await before.stop();

  const after = await startWitness({ logs, file });
  expect(await offer(after, 0, 4)).toEqual({ kind: "at_size", size: 5 });
  expect((await offer(after, 5, 4)).message).toContain("400");
  expect(await offer(after, 5, 5, "other")).toEqual({ kind: "forked" });
  expect(await offer(after, 5, 9, "other")).toEqual({ kind: "forked" });
  expect((await offer(after, 5, 9)).kind).toBe("cosigned");
});

test("two witnesses on one file cosign only one of several competing histories", async () => {
  const shared = { logs, file: temporaryFile(), signer: softwareSigner() };
  const pair = [await startWitness(shared), await startWitness(shared)];
  const replies = await Promise.all(
    [0, 1, 2, 3, 4, 5].map((rival) => offer(pair[rival % 2], 0, 4, `history ${rival}`)),
  );
  expect(replies.filter(({ kind }) => kind === "cosigned")).toHaveLength(1);
});

test.each([
  ["is lost", false, "cosigned"],
  ["lands but is reported failed", true, "at_size"],
])("no cosignature leaves when the write %s", async (_, lands, next) => {
  const running = await startWitness({ logs });
  const { atomically } = running.witness.memory;
  vi.spyOn(running.witness.memory, "atomically").mockImplementationOnce((work) => {
    if (lands) atomically(work);
    throw new Error("disk error");
  });
  expect((await offer(running, 0, 2)).message).toContain("503");
  expect(running.errors).toHaveLength(1);
  expect((await offer(running, 0, 2)).kind).toBe(next);
});

test("garbage and oversized requests are refused", async () => {
  const running = await startWitness({ logs });
  const statuses = [];
  for (const body of [
    "",
    "old 01\n\nx",
    "old 0\nnot a hash\n\nx",
    `old 0\n\n${origin}\n`,
    "x".repeat(65_536),
  ]) {
    statuses.push((await post(running, body)).status);
  }
  expect(statuses).toEqual([400, 400, 400, 400, 400]);
  const oversized = await post(running, "x".repeat(65_537));
  expect([oversized.status, await oversized.text()]).toEqual([413, expect.stringContaining("65536 bytes")]);
});

test("the client reads an answer of 64 KB and no more", async () => {
  const answerOf = async (bytes) => {
    const url = await serveLocally((_request, response) => response.end("x".repeat(bytes)));
    return lastCosigned(overHttp({ vkey: "", url }), origin);
  };
  expect(await answerOf(65_536)).toHaveLength(65_536);
  expect(await answerOf(65_537)).toMatchObject({
    code: "witness_unreachable",
    message: expect.stringContaining("65536 bytes"),
  });
});

test("the client believes neither another key's cosignature nor a stopped witness", async () => {
  const running = await startWitness({ logs });
  const vkey = vkeyOf(crypto, running.witness.name, softwareSigner().publicKey, "witness");
  expect((await offer({ address: { ...running.address, vkey } }, 0, 1)).message).toContain(
    "not signed by its key",
  );
  await running.stop();
  expect((await offer(running, 1, 2)).message).toContain("could not be reached");
});

describeConformance("Torchwood's witness exchanges", () => {
  test("get the answers that the specification requires", async () => {
    const { vkey, steps } = conformanceJson("checkpoints", "witness-exchanges.json");
    const running = await startWitness({ logs: [vkey] });
    for (const { request, status, responseBody } of steps) {
      const response = await post(running, request);
      expect({ status: response.status, body: await response.text() }).toEqual({
        status,
        body: responseBody ?? expect.any(String),
      });
      if (status === 409) expect(response.headers.get("content-type")).toBe("text/x.tlog.size");
    }
  });
});
