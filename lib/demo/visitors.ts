import { thumbprint } from "../kernel/crypto/thumbprint";
import { isRefusal, refuse, type Refusal } from "../kernel/refusal";
import type { PersonKey } from "../kernel/signing/signature";
import type { Cast } from "./cast";
import { FOUNDERS, STAFF, type Persona } from "./sample-bank";
import type { Tour } from "./tour";

/** How a visitor becomes one of the sample bank's people. */
export interface DemoDesk {
  personas: Persona[];
  cast: Cast;
  /** Only the sample bank has one. */
  tour?: Tour;
  /** Has the seeded admins add a visitor's key to a persona. A key can belong to one persona only. */
  enrol(person: string, key: PersonKey): Promise<Refusal | undefined>;
}

export function demoDesk(cast: Cast): DemoDesk {
  const personas = [...FOUNDERS, ...STAFF];
  const { gateway } = cast;
  // Two enrolments for one persona at once would each replace the same version, and the second would fail.
  let turn: Promise<unknown> = Promise.resolve();

  async function enrol(id: string, key: PersonKey) {
    if (!personas.some((persona) => persona.id === id))
      return refuse("absent", "not_found", "There is no such demo person");
    if (await gateway.read((state) => state.people.get(id)?.keys.has(thumbprint(gateway.crypto, key.key))))
      return undefined;
    const made = await cast.change({ kind: "person.key", id, key, replace: false });
    return isRefusal(made) ? made : undefined;
  }

  return {
    personas,
    cast,
    enrol(id, key) {
      const enrolled = turn.then(() => enrol(id, key));
      turn = enrolled.catch(() => undefined);
      return enrolled;
    },
  };
}
