import { execFileSync } from "node:child_process";
import { existsSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { afterAll, beforeAll, describe, expect, test, vi } from "vitest";
import { key as makeKey } from "../../doors/cli/key";
import { draftRotation } from "../../features/evidence/signing-keys";
import { orThrow } from "../../kernel/refusal";
import { openCheckpoint, signCheckpoint } from "../../kernel/tlog/checkpoint";
import { vkeyOf } from "../../kernel/tlog/note";
import { openRig } from "../../testing/rig";
import { expectVerified } from "../../testing/verified";
import { ensureHsmKey, hsmSigner } from "./hsm-key";
import { nodePrimitives as crypto } from "./node-primitives";

const key = {
  module: "/usr/lib/softhsm/libsofthsm2.so",
  token: "procura",
  label: "log",
  pinVariable: "TEST_HSM_PIN",
};
const binding = join(import.meta.dirname, "../../../node_modules/pkcs11js/build/Release/pkcs11.node");
const available = existsSync(key.module) && existsSync(binding);

describe.skipIf(!available && !process.env.CI)("a key in SoftHSM", () => {
  let folder;
  beforeAll(() => {
    folder = mkdtempSync(join(tmpdir(), "procura-hsm-"));
    process.env.SOFTHSM2_CONF = join(folder, "softhsm2.conf");
    process.env.TEST_HSM_PIN = "123456";
    writeFileSync(process.env.SOFTHSM2_CONF, `directories.tokendir = ${folder}\n`);
    execFileSync(
      "softhsm2-util",
      "--init-token --free --label procura --pin 123456 --so-pin 654321".split(" "),
    );
  });
  afterAll(() => rmSync(folder, { recursive: true }));

  test("names what is wrong when it cannot be used", () => {
    process.env.WRONG_PIN = "000000";
    expect(hsmSigner({ ...key, pinVariable: "WRONG_PIN" }).message).toContain("CKR_PIN_INCORRECT");
    expect(hsmSigner({ ...key, pinVariable: "UNSET_PIN" }).message).toContain("UNSET_PIN");
    expect(hsmSigner({ ...key, token: "other" }).message).toContain("no token is labelled other");
    expect(hsmSigner({ ...key, label: "absent" }).message).toContain("no key pair has that label");
    expect(hsmSigner({ ...key, module: join(folder, "absent.so") }).code).toBe("hsm_unavailable");
  });

  test("signs checkpoints, and is the same key when opened again", () => {
    const signer = ensureHsmKey(key);
    const checkpoint = { origin: "bank.example/log", size: 1, root: crypto.sha256("root") };
    const vkey = vkeyOf(crypto, checkpoint.origin, signer.publicKey);
    expect(openCheckpoint(crypto, signCheckpoint(crypto, checkpoint, [ensureHsmKey(key)]), [vkey])).toEqual(
      checkpoint,
    );
  });

  test("can be a realm's log and token key, with no private key in its folder", async () => {
    const rig = await openRig();
    const { gateway, cast } = rig;
    const printed = vi.spyOn(console, "log").mockImplementation(() => undefined);
    const [oldKey] = gateway.peek().logKeys;
    for (const use of ["log", "token"]) {
      makeKey(`hsm-${use}`, { ...key, label: undefined, data: rig.folder });
      const draft = orThrow(
        await draftRotation(gateway, cast.caller("ada"), { use, x: printed.mock.lastCall[0] }),
      );
      for (const admin of cast.admins) orThrow(await cast.signDraft(admin, draft));
    }
    printed.mockRestore();
    orThrow(await cast.change({ kind: "key.retire", key: oldKey }));
    for (const use of ["log", "token"]) rmSync(join(rig.folder, `keys/${use}.jwk`));

    const bot = await rig.agent();
    const restarted = await rig.open();
    expect(await bot.via(restarted).pay("10.00 EUR")).toMatchObject({ status: "executed" });
    await expectVerified(restarted);
  });

  test("goes on signing after the HSM drops its sessions", () => {
    const signer = ensureHsmKey(key);
    const hsm = new (createRequire(import.meta.url)("pkcs11js").PKCS11)();
    hsm.load(key.module);
    hsm.C_Finalize();
    expect(crypto.verify(signer.publicKey, "after", signer.sign("after"))).toBe(true);
  });
});
