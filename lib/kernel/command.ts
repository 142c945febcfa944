import type { z } from "zod";
import type { Contents } from "./crypto/attachment";
import type { Primitives } from "./crypto/primitives";
import type { History } from "./history";
import type { PolicyEngine } from "./policy/engine";
import type { Refusal } from "./refusal";
import type { RealmState } from "./state";
import type { Versioned } from "./versions/version";

/** What `apply` may use besides the state and the entry. */
export interface ApplyContext {
  crypto: Primitives;
  /** The objects that the entry carries, already checked against their digests. */
  objects: Contents | undefined;
}

/** What `decide` may use besides the state and the command. */
export interface Context extends ApplyContext {
  policy: PolicyEngine;
  history: History;
  /** Milliseconds since the epoch. */
  time: number;
}

/** One command and what came of it. Its RFC 8785 form is a leaf of the log. */
export interface EntryOf<C, O> {
  index: number;
  /** The base64 leaf hash of the entry before. */
  prev: string | null;
  /** The version of the rules that decided it. */
  v: number;
  time: number;
  type: string;
  intent?: string | undefined;
  command: C;
  outcome: O;
}

/** Everything about one kind of command. Each accepted command becomes exactly one entry. */
export interface CommandDefinition<C extends { kind: string }, O extends object> extends Versioned {
  schema: z.ZodType<C>;
  /** The version of the rules that this command puts in force, for the two that do. */
  begins?(command: C, objects: Contents | undefined): number;
  type: string | ((command: C, outcome: O) => string);
  /** The intent that the entry concerns. */
  intent?(command: C): string | undefined;
  /** The history keys that `decide` and `remember` use. */
  reads?(state: RealmState, command: C): string[];
  /** The digests of the attachments that the entry must carry. */
  attachments?(command: C, objects: Contents | undefined): (string | undefined)[];
  /** Changes nothing. The outcome holds codes and no sentences, since the verifier compares it exactly. */
  decide(state: RealmState, command: C, context: Context): O | Refusal;
  /** Updates history. It runs before `apply`, and only where the entry is first recorded or verified. */
  remember?(history: History, state: RealmState, entry: EntryOf<C, O>): void;
  /** Cannot fail, and checks nothing again. */
  apply(state: RealmState, entry: EntryOf<C, O>, context: ApplyContext): void;
}

export function defineCommand<C extends { kind: string }, O extends object>(
  definition: { schema: z.ZodType<C> } & CommandDefinition<NoInfer<C>, O>,
): CommandDefinition<C, O> {
  return definition;
}
