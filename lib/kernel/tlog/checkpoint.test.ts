import { describe, expect, test } from "vitest";
import { nodePrimitives as crypto } from "../../adapters/keys/node-primitives";
import { softwareSigner } from "../../adapters/keys/software-key";
import { checkInclusion } from "../../formats/tlog/proof";
import { formatReceipt, parseReceipt } from "../../formats/tlog/receipt";
import { conformanceJson, describeConformance } from "../../testing/conformance";
import { portablePrimitives } from "../../verify/portable-primitives";
import { isRefusal } from "../refusal";
import { checkpointText, openCheckpoint, peekCheckpoint, signCheckpoint } from "./checkpoint";
import { cosign, cosignaturesOn } from "./cosignature";
import { leafHash } from "./merkle";
import { openNote, parseNote, parseVkey, signNote, vkeyOf } from "./note";

const origin = "bank.example/log";
const [signer, successor, witness] = [softwareSigner(), softwareSigner(), softwareSigner()];
const vkey = vkeyOf(crypto, origin, signer.publicKey);
const checkpoint = { origin, size: 7, root: crypto.sha256("root") };
const note = signCheckpoint(crypto, checkpoint, [signer]);

describe("a checkpoint", () => {
  test("opens with either of the keys that signed it, and with no other", () => {
    const next = vkeyOf(crypto, origin, successor.publicKey);
    const both = signCheckpoint(crypto, checkpoint, [signer, successor]);
    expect(openCheckpoint(crypto, both, [vkey])).toEqual(checkpoint);
    expect(openCheckpoint(crypto, both, [next])).toEqual(checkpoint);
    expect(openCheckpoint(crypto, note, [next]).code).toBe("unknown_note_key");
    expect(openCheckpoint(crypto, note, []).code).toBe("unknown_note_key");
  });

  test("does not survive the change or loss of any character", () => {
    for (let position = 0; position < note.length; position++) {
      for (const replacement of ["", note[position] === "A" ? "B" : "A"]) {
        const changed = note.slice(0, position) + replacement + note.slice(position + 1);
        expect(isRefusal(openCheckpoint(crypto, changed, [vkey]))).toBe(true);
      }
    }
  });

  test.each(["07", "-1", "1e3", "9007199254740992", ""])("cannot have the size %j", (size) => {
    const signed = signNote(crypto, checkpointText(crypto, { ...checkpoint, size }), origin, [signer]);
    expect(openCheckpoint(crypto, signed, [vkey]).code).toBe("bad_checkpoint");
  });
});

describe("a cosignature", () => {
  const by = (name) => cosign(crypto, checkpointText(crypto, checkpoint), { name, signer: witness }, 1234);
  const keyNamed = (name) => vkeyOf(crypto, name, witness.publicKey, "witness");

  test("counts once for one key, however it is repeated or renamed", () => {
    const cosigned = parseNote(crypto, note + by("first") + by("first") + by("second"));
    expect(cosignaturesOn(crypto, cosigned, ["first", "second"].map(keyNamed))).toMatchObject([
      { timeSeconds: 1234 },
    ]);
  });

  test("does not carry over to another checkpoint", () => {
    const other = signCheckpoint(crypto, { ...checkpoint, size: 6 }, [signer]) + by("first");
    expect(cosignaturesOn(crypto, parseNote(crypto, other), [keyNamed("first")]).code).toBe(
      "bad_note_signature",
    );
  });

  test("comes from a key that cannot stand in for a log's", () => {
    expect(parseVkey(crypto, keyNamed("first"), "log").code).toBe("bad_vkey");
    expect(parseVkey(crypto, vkey, "witness").code).toBe("bad_vkey");
  });
});

test("a receipt is laid out as c2sp.org/tlog-proof says", () => {
  const receipt = { extra: Buffer.from("{}"), index: 3, proof: [checkpoint.root], checkpoint: note };
  const text = formatReceipt(crypto, receipt);
  expect(text).toBe(
    `c2sp.org/tlog-proof@v1\nextra e30=\nindex 3\n${checkpoint.root.toString("base64")}\n\n${note}`,
  );
  expect(parseReceipt(crypto, text)).toEqual(receipt);
  expect(parseReceipt(crypto, text.replace("index 3", "index 03")).code).toBe("bad_receipt");
});

describeConformance("notes signed by other logs and witnesses", () => {
  describe.each([
    ["node", crypto],
    ["portable", portablePrimitives],
  ])("with %s primitives", (_, primitives) => {
    test.each(conformanceJson("checkpoints", "notes.json"))("$name", (sample) => {
      const keysFor = (role) => sample.vkeys.filter((key) => !isRefusal(parseVkey(primitives, key, role)));
      const valid = sample.signatures.filter(({ result }) => result === "valid");
      const cosigners = valid.filter(({ type }) => type === "cosignature/v1");
      const parsed = parseNote(primitives, sample.note);

      expect(parsed.signatures.map(({ id }) => id)).toEqual(sample.signatures.map(({ keyId }) => keyId));
      expect(isRefusal(openNote(primitives, sample.note, keysFor("log")))).toBe(valid.length === 0);
      expect(isRefusal(openNote(primitives, `x${sample.note}`, keysFor("log")))).toBe(true);
      expect(cosignaturesOn(primitives, parsed, keysFor("witness"))).toHaveLength(cosigners.length);
      if (!sample.rootHash) return;

      const head = peekCheckpoint(primitives, sample.note);
      expect([head.origin, head.size, primitives.toBase64(head.root, "base64")]).toEqual([
        sample.origin,
        sample.size,
        sample.rootHash,
      ]);
      if (!sample.inclusion) return;

      const { index, leaf, proof } = sample.inclusion;
      const bytes = (text) => primitives.fromBase64(text, "base64");
      expect(
        checkInclusion(
          primitives,
          { index, hash: leafHash(primitives, bytes(leaf)) },
          head,
          proof.map(bytes),
        ),
      ).toBe(true);
    });
  });
});
