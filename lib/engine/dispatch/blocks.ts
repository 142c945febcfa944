import type { RealmState } from "../../kernel/state";
import { blockOnSending } from "../block-on-sending";
import type { Gateway } from "../gateway";

/** By intent, the code of whatever now forbids handing it over. */
export type Blocks = Map<string, string>;

export function blocksIn(state: RealmState, ids: string[], time: number): Blocks {
  const blocks: Blocks = new Map();
  for (const id of ids) {
    const intent = state.intents.get(id);
    // People may have resolved it meanwhile.
    const code = intent ? blockOnSending(state, intent, time)?.code : "not_performed";
    if (code) blocks.set(id, code);
  }
  return blocks;
}

/** Covers every stop that any replica had acknowledged when it was called. */
export const freshBlocks = (gateway: Gateway, ids: string[]): Promise<Blocks> =>
  gateway.read((state, time) => blocksIn(state, ids, time));
