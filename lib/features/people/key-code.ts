import { canonical } from "../../kernel/crypto/canonical";
import type { Primitives } from "../../kernel/crypto/primitives";
import type { PersonKey } from "../../kernel/signing/signature";

/** The first 64 bits of a key's thumbprint, in a form that one person can read out to another. */
export function keyCode(crypto: Pick<Primitives, "digest">, key: PersonKey["key"]): string {
  return crypto.digest(canonical(key)).slice(0, 16).toUpperCase().match(/.{4}/g)!.join("-");
}

export function isCodeOf(crypto: Pick<Primitives, "digest">, key: PersonKey["key"], typed: string): boolean {
  const digits = (code: string) => code.toUpperCase().replace(/[\s\p{Pd}]/gu, "");
  return digits(typed) === digits(keyCode(crypto, key));
}
