import { describe, expect, test } from "vitest";
import { nodePrimitives as crypto } from "../../adapters/keys/node-primitives";
import { numberedLeaves, treeOf } from "../../kernel/tlog/testing/tree";
import { conformanceJson, describeConformance } from "../../testing/conformance";
import { checkConsistency, checkInclusion } from "./proof";

const bytes = (text) => Buffer.from(text, "base64");

function* corruptions(proof) {
  for (const position of proof.keys()) {
    yield proof.with(position, crypto.sha256(proof[position]));
    yield proof.toSpliced(position, 1);
  }
  yield [...proof, crypto.sha256("one more")];
}

describe("proofs built from tiles", () => {
  const leaves = numberedLeaves(33);
  const heads = [0, ...leaves.keys()].map((_, size) => treeOf(leaves.slice(0, size)).head());
  const tree = treeOf(leaves);

  test("prove every leaf of every small tree, and no corrupted proof does", async () => {
    for (const head of heads) {
      for (let index = 0; index < head.size; index++) {
        const proof = await tree.prover(head.size).inclusion(index);
        const holds = (path) => checkInclusion(crypto, tree.leaf(index), head, path);
        expect([holds(proof), [...corruptions(proof)].some(holds)]).toEqual([true, false]);
      }
    }
  });

  test("connect every pair of small trees, and never a fork", async () => {
    for (const head of heads) {
      for (const old of heads.slice(1, head.size + 1)) {
        const proof = await tree.prover(head.size).consistency(old.size);
        const holds = (path) => checkConsistency(crypto, old, head, path);
        const forked = checkConsistency(crypto, { ...old, root: crypto.sha256("fork") }, head, proof);
        expect([holds(proof), [...corruptions(proof)].some(holds), forked]).toEqual([true, false, false]);
      }
    }
  });

  test("reach across three levels of tiles", async () => {
    const large = treeOf(numberedLeaves(65_536 + 300));
    const prover = large.prover();
    for (const index of [0, 255, 256, 40_000, 65_535, 65_536, 65_835]) {
      expect(checkInclusion(crypto, large.leaf(index), large.head(), await prover.inclusion(index))).toBe(
        true,
      );
      const old = { size: index + 1, root: await prover.rootAt(index + 1) };
      expect(checkConsistency(crypto, old, large.head(), await prover.consistency(old.size))).toBe(true);
    }
  });
});

describeConformance("RFC 6962 test data", () => {
  test("roots", () => {
    const { leavesHex, rootHexBySize } = conformanceJson("merkle", "tree.json");
    const leaves = leavesHex.map((hex) => Buffer.from(hex, "hex"));
    const roots = rootHexBySize.map((_, size) => treeOf(leaves.slice(0, size)).head().root.toString("hex"));
    expect(roots).toEqual(rootHexBySize);
  });

  test.each(conformanceJson("merkle", "inclusion.json"))("inclusion $name", (sample) => {
    const leaf = { index: sample.leafIdx, hash: bytes(sample.leafHash) };
    const head = { size: sample.treeSize, root: bytes(sample.root) };
    expect(checkInclusion(crypto, leaf, head, (sample.proof ?? []).map(bytes))).toBe(!sample.wantErr);
  });

  test.each(conformanceJson("merkle", "consistency.json"))("consistency $name", (sample) => {
    const old = { size: sample.size1, root: bytes(sample.root1) };
    const head = { size: sample.size2, root: bytes(sample.root2) };
    expect(checkConsistency(crypto, old, head, (sample.proof ?? []).map(bytes))).toBe(!sample.wantErr);
  });
});
