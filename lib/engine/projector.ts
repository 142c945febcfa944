import type { Writes } from "../adapters/store/writes";
import type { PolicyEngine } from "../kernel/policy/engine";
import type { RealmState } from "../kernel/state";
import type { Logged } from "./gateway";

export interface Projecting {
  realm: string;
  /** With the entry applied. */
  state: RealmState;
  policy: PolicyEngine;
  writes: Writes;
}

/** Turns one entry into writes, which are committed with it. Its attachments may have been erased. */
export type Projector = (logged: Logged, projecting: Projecting) => void;
