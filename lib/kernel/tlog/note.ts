import { p256 } from "@noble/curves/nist.js";
import { bytesToHex, concatBytes, utf8ToBytes } from "@noble/hashes/utils.js";
import type { Primitives, Signer } from "../crypto/primitives";
import type { PublicKey } from "../crypto/public-key";
import { isRefusal, refuse, type Refusal } from "../refusal";

// c2sp.org/signed-note

const KEY_TYPES = { log: 0x01, witness: 0x04 } as const;
const KEY_ID_BYTES = 4;
/** Type 0x02, then the DER that precedes the coordinates in every P-256 SubjectPublicKeyInfo. */
const ECDSA_PREFIX = "023059301306072a8648ce3d020106082a8648ce3d03010703420004";
const MAX_SIGNATURES = 100;
const SIGNATURE_LINE = /^— ([^\s+]+) (\S+)$/u;
const CONTROL_CHARACTER = /[^\n\u0020-\u{10ffff}]/u;

type KeyRole = keyof typeof KEY_TYPES;

/** A parsed verifier key ("vkey"). */
export interface NoteKey {
  name: string;
  role: KeyRole;
  /** Eight hexadecimal digits. */
  id: string;
  publicKey: PublicKey;
}

interface NoteSignature {
  name: string;
  id: string;
  /** What follows the key id. */
  payload: Uint8Array;
  /** As written, with its newline. */
  line: string;
}

export interface Note {
  /** The signed lines, with the last newline. */
  text: string;
  signatures: NoteSignature[];
}

export const isKeyName = (name: string) => /^[^\s+]+$/u.test(name) && !CONTROL_CHARACTER.test(name);

function typedKey(crypto: Primitives, publicKey: PublicKey, role: KeyRole): Uint8Array {
  if (publicKey.kty !== "OKP") throw new Error("Notes are signed with Ed25519 keys");
  return concatBytes(Uint8Array.of(KEY_TYPES[role]), crypto.fromBase64(publicKey.x, "base64url")!);
}

function keyId(crypto: Primitives, name: string, typed: Uint8Array): Uint8Array {
  return crypto.sha256(concatBytes(utf8ToBytes(`${name}\n`), typed)).subarray(0, KEY_ID_BYTES);
}

export function vkeyOf(
  crypto: Primitives,
  name: string,
  publicKey: PublicKey,
  role: KeyRole = "log",
): string {
  const typed = typedKey(crypto, publicKey, role);
  return `${name}+${bytesToHex(keyId(crypto, name, typed))}+${crypto.toBase64(typed, "base64")}`;
}

export function parseVkey(crypto: Primitives, vkey: string, role: KeyRole): NoteKey | Refusal {
  const bad = (why: string) => refuse("invalid", "bad_vkey", `The ${role} key ${why}.`);
  const [, name = "", id = "", encoded = ""] = /^([^+]+)\+([0-9a-f]{8})\+(.+)$/.exec(vkey) ?? [];
  const typed = crypto.fromBase64(encoded, "base64");
  if (!typed || !isKeyName(name)) return bad("does not have the form NAME+ID+BASE64");
  const coordinate = (start: number, end?: number) =>
    crypto.toBase64(typed.subarray(start, end), "base64url");
  if (typed[0] === KEY_TYPES[role] && typed.length === 33) {
    if (bytesToHex(keyId(crypto, name, typed)) !== id)
      return bad("has an id that does not match its name and key");
    return { name, role, id, publicKey: { kty: "OKP", crv: "Ed25519", x: coordinate(1) } };
  }
  if (role === "log" && bytesToHex(typed.subarray(0, -64)) === ECDSA_PREFIX) {
    if (!crypto.digest(typed.subarray(1)).startsWith(id)) return bad("has an id that does not match its key");
    return {
      name,
      role,
      id,
      publicKey: { kty: "EC", crv: "P-256", x: coordinate(-64, -32), y: coordinate(-32) },
    };
  }
  return bad(role === "log" ? "is neither Ed25519 (type 0x01) nor P-256 (0x02)" : "is not of type 0x04");
}

export function signatureLine(
  crypto: Primitives,
  { name, role, publicKey }: Omit<NoteKey, "id">,
  payload: Uint8Array,
): string {
  const id = keyId(crypto, name, typedKey(crypto, publicKey, role));
  return `— ${name} ${crypto.toBase64(concatBytes(id, payload), "base64")}\n`;
}

export function signNote(crypto: Primitives, text: string, name: string, signers: Signer[]): string {
  const lines = signers.map((signer) =>
    signatureLine(crypto, { name, role: "log", publicKey: signer.publicKey }, signer.sign(text)),
  );
  return `${text}\n${lines.join("")}`;
}

/** Splits a note without checking any signature. */
export function parseNote(crypto: Primitives, note: string): Note | Refusal {
  const malformed = (why: string) => refuse("malformed", "bad_note", `The signed note ${why}.`);
  if (CONTROL_CHARACTER.test(note) || !note.isWellFormed()) return malformed("contains a control character");
  const split = note.lastIndexOf("\n\n");
  if (split < 0 || !note.endsWith("\n"))
    return malformed("does not end in an empty line and signature lines");
  const lines = note.slice(split + 2, -1).split("\n");
  if (lines.length > MAX_SIGNATURES) return malformed(`has more than ${MAX_SIGNATURES} signatures`);

  const signatures: NoteSignature[] = [];
  for (const line of lines) {
    const [, name, encoded] = SIGNATURE_LINE.exec(line) ?? [];
    if (!name || !encoded) return malformed("has a line that is not a signature");
    const bytes = crypto.fromBase64(encoded, "base64");
    if (!bytes || bytes.length <= KEY_ID_BYTES) return badSignature(name);
    const id = bytesToHex(bytes.subarray(0, KEY_ID_BYTES));
    signatures.push({ name, id, payload: bytes.subarray(KEY_ID_BYTES), line: `${line}\n` });
  }
  return { text: note.slice(0, split + 1), signatures };
}

export function badSignature(name: string): Refusal {
  return refuse("forbidden", "bad_note_signature", `The signature by ${name} does not verify.`);
}

export function signaturesBy(note: Note, key: NoteKey): NoteSignature[] {
  return note.signatures.filter(({ name, id }) => name === key.name && id === key.id);
}

function verifies(crypto: Primitives, { publicKey }: NoteKey, text: string, payload: Uint8Array): boolean {
  if (publicKey.kty === "OKP") return crypto.verify(publicKey, text, payload);
  try {
    return crypto.verify(publicKey, text, p256.Signature.fromBytes(payload, "der").toBytes("compact"));
  } catch {
    // The payload is not DER.
    return false;
  }
}

/** Signatures by other keys are ignored; one that claims a given key and fails rejects the note. */
export function openNote(crypto: Primitives, signed: string, vkeys: string[]): Note | Refusal {
  const note = parseNote(crypto, signed);
  if (isRefusal(note)) return note;
  let verified = false;
  for (const vkey of vkeys) {
    const key = parseVkey(crypto, vkey, "log");
    if (isRefusal(key)) return key;
    for (const { payload } of signaturesBy(note, key)) {
      if (!verifies(crypto, key, note.text, payload)) return badSignature(key.name);
      verified = true;
    }
  }
  return verified ? note : refuse("forbidden", "unknown_note_key", "No trusted key has signed the note.");
}
