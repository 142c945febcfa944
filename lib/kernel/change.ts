import type { z } from "zod";
import { textSchema } from "./catalogue/names";
import type { Context } from "./command";
import type { Primitives } from "./crypto/primitives";
import { refuse, type Refusal } from "./refusal";
import type { Person, RealmState } from "./state";
import type { Versioned } from "./versions/version";

/** How a change came to be made. */
export interface Made {
  /** The digest of the change. */
  id: string;
  index: number;
  time: number;
  signers: string[];
  crypto: Primitives;
}

/** An attachment that describes a person, an account or a payee. */
export interface ProfileRef {
  kind: "person" | "account" | "payee";
  id: string;
  digest: string;
}

/** Everything about one kind of change that people sign. */
export interface ChangeDefinition<C extends { kind: string }> extends Versioned {
  schema: z.ZodType<C>;
  /** The type of the entry that makes the change. */
  type: string;
  /** Only a change that takes authority away, or bears on none, may be made by one admin alone. */
  alone?: true;
  /** Whether the realm's offline recovery key may be the second signer. */
  recoverable?: true;
  /** Who may sign besides admins. */
  alsoSigns?(state: RealmState, person: Person): boolean;
  /** What it replaces. Of two changes to one target made from the same version, only the first counts. */
  targets(change: C): string[];
  profiles?(change: C): ProfileRef[];
  /** Runs at each signature, since the realm may have moved on between them. */
  check(
    state: RealmState,
    change: C,
    context: Pick<Context, "crypto" | "policy" | "time"> & { id: string },
  ): Refusal | undefined;
  apply(state: RealmState, change: C, made: Made): void;
}

export function defineChange<C extends { kind: string }>(
  definition: { schema: z.ZodType<C> } & ChangeDefinition<NoInfer<C>>,
): ChangeDefinition<C> {
  return definition;
}

export const taken = (what: string, field = "id") =>
  refuse("conflict", "already_exists", `${what} already exists`, field);
export const missing = (what: string, field = "id") =>
  refuse("absent", "not_found", `There is no ${what}`, field);

/** Why one admin froze or suspended something. It is logged in the clear. */
export const reasonSchema = textSchema(500).regex(/\S/, "Cannot be empty").optional();
