import { readAs, type PersonCaller } from "../../engine/caller";
import type { Gateway } from "../../engine/gateway";
import { refuse, type Refusal } from "../../kernel/refusal";
import { maySign } from "../../kernel/signing/sign-change";
import type { Person, RealmState } from "../../kernel/state";

/** Admins, and the members of the group that payees have been left to. */
const keepsRegister = (state: RealmState, person: Person) => maySign(state, person, { kind: "payees.set" });

export function checkKeeper(gateway: Gateway, caller: PersonCaller): Promise<Refusal | undefined> {
  return readAs(gateway, caller, "anyone", (state, person) =>
    keepsRegister(state, person)
      ? undefined
      : refuse("forbidden", "wrong_role", "You do not keep the payee register"),
  );
}

/** The register is read by people with any role, and by its keepers, who may have none. */
export function readRegister<T>(
  gateway: Gateway,
  caller: PersonCaller,
  look: (state: RealmState, mayEdit: boolean) => T,
): Promise<T | Refusal> {
  return readAs(gateway, caller, "anyone", (state, person) => {
    const mayEdit = keepsRegister(state, person);
    return mayEdit || person.roles.length > 0
      ? look(state, mayEdit)
      : refuse("forbidden", "wrong_role", "This needs a role");
  });
}
