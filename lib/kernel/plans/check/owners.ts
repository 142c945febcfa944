import { BANK, OWNED, OWNER_BITS, type Origins } from "../language/origins";

/** Two expressions with one identity have the same value, wherever both are in scope. */
export interface Identity {
  /** A constant or an input, and the fields that lead from it. */
  path: string;
  /** When that constant was declared, by the checker's count of versions. */
  declared: number;
}

/** Tells bank data that concerns one payee from all other bank data. */
export class Owners {
  private readonly bits = new Map<string, { bit: Origins; declared: number }>();

  /** The origin of this payee's own data. Where the payee cannot be told again, it is plain bank data. */
  originOf(payee: Identity | undefined): Origins {
    if (!payee) return BANK;
    const bit = this.bits.get(payee.path)?.bit ?? OWNER_BITS[this.bits.size];
    if (bit !== undefined) this.bits.set(payee.path, { bit, declared: payee.declared });
    return bit ?? BANK;
  }

  /**
   * What origins become in a `let`. One that is older than a payee's constant can carry data from one turn of a
   * loop to the next, where the same constant is another payee, so there it is nobody's own.
   */
  keptSince(declared: number, origins: Origins): Origins {
    if (!(origins & OWNED)) return origins;
    for (const owner of this.bits.values()) {
      if (origins & owner.bit && owner.declared > declared) origins = (origins & ~owner.bit) | BANK;
    }
    return origins;
  }
}
