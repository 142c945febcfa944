import { readAs, type PersonCaller } from "../../engine/caller";
import type { Gateway } from "../../engine/gateway";
import { changeDefinition, type Change } from "../../kernel/all-changes";
import { canonical } from "../../kernel/crypto/canonical";
import { copyForChange } from "../../kernel/signing/copy-state";
import { makeChange } from "../../kernel/signing/sign-change";
import type { RealmState } from "../../kernel/state";
import { boundOf, type ExposureScope } from "../grants/bounds";
import { outlookOf } from "../grants/exposure";
import { OVERSEERS } from "../grants/names";

/** Each agent's bound takes a while to work out, and the realm's covers them all. */
const AGENTS_SHOWN = 20;

/** The worst case before and after a change of many parts, and each grant that it touches as it would then be. */
export function previewParts(gateway: Gateway, caller: PersonCaller, change: Change<"config.apply">) {
  const { crypto, policy } = gateway;
  return readAs(gateway, caller, OVERSEERS, (state, person, time) => {
    const id = crypto.digest(canonical(change));
    const fault = changeDefinition(change).check(state, change, { crypto, policy, time, id });
    if (fault) return fault;
    const after = copyForChange(state);
    makeChange(after, change, { id, index: state.size, time, signers: [person.id], crypto });

    const grants = change.parts.map((part) => {
      if (!part.kind.startsWith("grant.")) return undefined;
      const grant = after.grants.get("grant" in part ? part.grant : crypto.digest(canonical(part)))!;
      return { agent: grant.agent, parent: after.grants.get(grant.parent ?? "")?.terms };
    });
    const outlook = (of: RealmState, scope: ExposureScope) => outlookOf(boundOf(of, scope), time);
    const shift = (scope: ExposureScope) => ({ before: outlook(state, scope), after: outlook(after, scope) });
    const enforced = change.parts.flatMap((part) => (part.kind === "agent.enforce" ? part.id : []));
    const holders = [...new Set([...enforced, ...grants.flatMap((grant) => grant?.agent ?? [])])].slice(
      0,
      AGENTS_SHOWN,
    );
    return {
      after,
      realm: shift({ of: "realm" }),
      agents: holders.map((id) => ({
        id,
        name: after.agents.get(id)!.name,
        shift: shift({ of: "agent", id }),
      })),
      /** By the part's position. */
      grants,
    };
  });
}
