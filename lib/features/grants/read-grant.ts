import { readAs, type PersonCaller } from "../../engine/caller";
import type { Gateway } from "../../engine/gateway";
import { versionReplaced } from "../../kernel/all-changes";
import { grantNamed, hasRole } from "../../kernel/lookup";
import { isRefusal, refuse } from "../../kernel/refusal";
import { grantView } from "./grant-view";
import { OVERSEERS, profileNames, termNames } from "./names";

export const noSuchGrant = refuse("absent", "not_found", "There is no such grant");

export async function readGrant(gateway: Gateway, caller: PersonCaller, id: string) {
  const found = await readAs(gateway, caller, OVERSEERS, (state, person, time) => {
    const grant = grantNamed(state, id);
    if (!grant) return noSuchGrant;
    return {
      grant: grantView(state, grant, time),
      mayEdit: hasRole(person, "admin"),
      version: versionReplaced(state, { kind: "grant.revoke", grant: grant.id }),
    };
  });
  if (isRefusal(found)) return found;
  const { grant } = found;
  return {
    ...found,
    names: await termNames(gateway, [grant.terms, grant.parent?.terms]),
    people: await profileNames(gateway, "person", grant.issuers),
  };
}
