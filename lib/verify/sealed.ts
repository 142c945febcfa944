import { authenticateLogged } from "../kernel/agents/logged-request";
import type { Entry } from "../kernel/all-commands";
import { attachedText, type Carried } from "../kernel/crypto/attachment";
import { canonical } from "../kernel/crypto/canonical";
import type { Sealer } from "../kernel/intents/envelope";
import { refuse, type Refusal } from "../kernel/refusal";
import type { RealmState } from "../kernel/state";

/** An entry that has been decided again, with the state before it. An erased attachment is absent. */
export interface Sealed<E = Entry> extends Carried {
  sealer: Sealer;
  state: RealmState;
  entry: E;
}

/** Checks the signature of an agent's request as of the entry's time. */
export function authenticateAttached({ sealer, state, entry }: Sealed, content: string, typ: string) {
  return authenticateLogged(state, state.agents, attachedText(content), typ, {
    crypto: sealer.crypto,
    time: entry.time,
  });
}

/** Refuses a command that differs from what was signed in any member that the signed request decides. */
export function checkSays(command: object, signed: object): Refusal | undefined {
  const differs = Object.keys(signed).find((name) => {
    const [logged, due] = [Reflect.get(command, name), Reflect.get(signed, name)];
    return logged !== due && canonical([logged]) !== canonical([due]);
  });
  return differs
    ? refuse("invalid", "not_as_signed", `The entry's ${differs} is not what the agent signed`)
    : undefined;
}
