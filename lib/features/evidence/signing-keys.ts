import { z } from "zod";
import { checkRole, readAs, type PersonCaller } from "../../engine/caller";
import type { Gateway } from "../../engine/gateway";
import type { PublicKey } from "../../kernel/crypto/public-key";
import { logOrigin } from "../../kernel/evidence/log-origin";
import { hasRole } from "../../kernel/lookup";
import { isRefusal, parseWith, refuse, type Refusal } from "../../kernel/refusal";
import { vkeyOf } from "../../kernel/tlog/note";
import { draftChange, type Draft } from "../changes/drafts";
import { READERS } from "./readers";

const rotationSchema = z.object({
  use: z.enum(["log", "token"]),
  /** The public half of a key that this server already holds. */
  x: z
    .base64url("Paste the line that procura key printed")
    .length(43, "Paste the line that procura key printed")
    .optional(),
});

/** Drafts a rotation to the key given, or else to a new one in the keys folder. */
export async function draftRotation(
  gateway: Gateway,
  caller: PersonCaller,
  input: unknown,
): Promise<Draft | Refusal> {
  const request = (await checkRole(gateway, caller, ["admin"])) ?? parseWith(rotationSchema, input);
  if (isRefusal(request)) return request;
  const { keyring, id } = gateway;
  const { use, x } = request;
  // Named for the version that it replaces, so drafting again makes no further key.
  const version = await gateway.read(({ versions }) => versions.get(`${use} keys`) ?? 0);
  const signer = x
    ? keyring.find({ kty: "OKP", crv: "Ed25519", x })
    : keyring.ensure(`${use}.${id}.after-${version}`);
  if (!signer) return refuse("absent", "key_not_held", "This server’s keys folder has no such key", "x");
  return draftChange(gateway, caller, { kind: "key.rotate", use, key: signer.publicKey });
}

export function readSigningKeys(gateway: Gateway, caller: PersonCaller) {
  const described = (key: PublicKey) => ({ key, held: gateway.keyring.find(key) !== undefined });
  return readAs(gateway, caller, READERS, (state, person) => ({
    mayEdit: hasRole(person, "admin"),
    log: state.logKeys.map((key) => ({
      ...described(key),
      vkey: vkeyOf(gateway.crypto, logOrigin(state), key),
    })),
    token: state.tokenKeys.map(({ key, kid }) => ({ ...described(key), kid })),
  }));
}
