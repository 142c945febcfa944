import { z } from "zod";
import type { Signer } from "../../kernel/crypto/primitives";
import { isRefusal, refuse, type Refusal } from "../../kernel/refusal";
import { bufferOf, signsWell } from "./node-primitives";

/** Where a key lives. The PIN is named, never stored. */
export const hsmKeySchema = z.strictObject({
  /** Path of the vendor's PKCS#11 library. */
  module: z.string().min(1),
  token: z.string().min(1),
  label: z.string().min(1),
  pinVariable: z.string().min(1),
});

type HsmKey = z.infer<typeof hsmKeySchema>;

// PKCS#11 3.0. The binding's own constants stop at 2.40, before Edwards curves.
const CKA = {
  CLASS: 0,
  TOKEN: 1,
  PRIVATE: 2,
  LABEL: 3,
  SENSITIVE: 0x103,
  SIGN: 0x108,
  EXTRACTABLE: 0x162,
  EC_PARAMS: 0x180,
  EC_POINT: 0x181,
};
const CKO = { PUBLIC_KEY: 2, PRIVATE_KEY: 3 };
const CKM = { EC_EDWARDS_KEY_PAIR_GEN: 0x1055, EDDSA: 0x1057 };
const CKF = { RW_SESSION: 2, SERIAL_SESSION: 4 };
const CKU_USER = 1;
const ED25519_OID = Buffer.from("06032b6570", "hex");

type Template = { type: number; value?: number | boolean | string | Buffer }[];

/** The calls used here. The binding is optional, so the build cannot depend on its declarations. */
interface Cryptoki {
  load(path: string): void;
  C_Initialize(): void;
  C_GetSlotList(tokenPresent: boolean): Buffer[];
  C_GetTokenInfo(slot: Buffer): { label: string };
  C_OpenSession(slot: Buffer, flags: number): Buffer;
  C_Login(session: Buffer, user: number, pin: string): void;
  C_FindObjectsInit(session: Buffer, template: Template): void;
  C_FindObjects(session: Buffer, most: number): Buffer[];
  C_FindObjectsFinal(session: Buffer): void;
  C_GetAttributeValue(session: Buffer, object: Buffer, template: Template): { value: Buffer }[];
  C_GenerateKeyPair(
    session: Buffer,
    mechanism: { mechanism: number },
    publicKey: Template,
    privateKey: Template,
  ): void;
  C_SignInit(session: Buffer, mechanism: { mechanism: number }, key: Buffer): void;
  C_Sign(session: Buffer, message: Buffer, signature: Buffer): Buffer;
}

/** Initialization and login belong to the process, so a second key finds them done. */
function unlessDone(step: () => void) {
  try {
    step();
  } catch (error) {
    if (!/ALREADY_(INITIALIZED|LOGGED_IN)/.test((error as Error).message)) throw error;
  }
}

function logIn({ module, token, label, pinVariable }: HsmKey) {
  const pin = process.env[pinVariable];
  if (!pin) throw new Error(`the variable ${pinVariable} does not hold its PIN`);
  // Loaded out of the bundlers' sight, since the binding may not be installed.
  const load = process.getBuiltinModule("node:module").createRequire(import.meta.url);
  const hsm = new (load("pkcs11js") as { PKCS11: new () => Cryptoki }).PKCS11();
  hsm.load(module);
  unlessDone(() => hsm.C_Initialize());
  const slot = hsm
    .C_GetSlotList(true)
    .find((candidate) => hsm.C_GetTokenInfo(candidate).label.trim() === token);
  if (!slot) throw new Error(`no token is labelled ${token}`);
  const session = hsm.C_OpenSession(slot, CKF.SERIAL_SESSION | CKF.RW_SESSION);
  unlessDone(() => hsm.C_Login(session, CKU_USER, pin));

  function find(objectClass: number) {
    hsm.C_FindObjectsInit(session, [
      { type: CKA.CLASS, value: objectClass },
      { type: CKA.LABEL, value: label },
    ]);
    const found = hsm.C_FindObjects(session, 2);
    hsm.C_FindObjectsFinal(session);
    if (found.length > 1) throw new Error("several keys have that label");
    return found[0];
  }
  return { hsm, session, find };
}

function attempt<T>(key: HsmKey, work: () => T): T | Refusal {
  try {
    return work();
  } catch (error) {
    const [cause] = (error as Error).message.split("\n");
    return refuse("unavailable", "hsm_unavailable", `The HSM key ${key.label} cannot be used: ${cause}.`);
  }
}

function connect(key: HsmKey): Signer {
  const { hsm, session, find } = logIn(key);
  const [publicHalf, privateHalf] = [find(CKO.PUBLIC_KEY), find(CKO.PRIVATE_KEY)];
  if (!publicHalf || !privateHalf) throw new Error("no key pair has that label");
  // Vendors give the point bare or inside a DER octet string; either way it comes last.
  const point = hsm
    .C_GetAttributeValue(session, publicHalf, [{ type: CKA.EC_POINT }])[0]!
    .value.subarray(-32);
  const signer: Signer = {
    publicKey: { kty: "OKP", crv: "Ed25519", x: point.toString("base64url") },
    sign(message) {
      hsm.C_SignInit(session, { mechanism: CKM.EDDSA }, privateHalf);
      return hsm.C_Sign(session, bufferOf(message), Buffer.alloc(64));
    },
  };
  if (!signsWell(signer)) throw new Error("it is not an Ed25519 pair");
  return signer;
}

/** An Ed25519 signer whose key never leaves the HSM. */
export function hsmSigner(key: HsmKey): Signer | Refusal {
  const first = attempt(key, () => connect(key));
  if (isRefusal(first)) return first;
  let connection = first;
  return {
    publicKey: first.publicKey,
    sign(message) {
      try {
        return connection.sign(message);
      } catch (cause) {
        // A restarted HSM forgets its sessions.
        const fresh = connect(key);
        if (fresh.publicKey.x !== first.publicKey.x)
          throw new Error(`The HSM key ${key.label} was replaced`, { cause });
        connection = fresh;
        return connection.sign(message);
      }
    },
  };
}

/** Makes a pair that cannot be extracted, unless the label already names a key. */
export function ensureHsmKey(key: HsmKey): Signer | Refusal {
  const made = attempt(key, () => {
    const { hsm, session, find } = logIn(key);
    if (find(CKO.PRIVATE_KEY)) return;
    const both = [
      { type: CKA.TOKEN, value: true },
      { type: CKA.LABEL, value: key.label },
    ];
    const flags = [CKA.PRIVATE, CKA.SENSITIVE, CKA.SIGN].map((type) => ({ type, value: true }));
    hsm.C_GenerateKeyPair(
      session,
      { mechanism: CKM.EC_EDWARDS_KEY_PAIR_GEN },
      [...both, { type: CKA.EC_PARAMS, value: ED25519_OID }],
      [...both, ...flags, { type: CKA.EXTRACTABLE, value: false }],
    );
  });
  return made ?? hsmSigner(key);
}
