import { partsOf, type Change } from "../../kernel/all-changes";
import { canonical } from "../../kernel/crypto/canonical";
import type { Primitives } from "../../kernel/crypto/primitives";
import type { Terms } from "../../kernel/grants/terms";
import type { FreezeScope } from "../../kernel/stops/freezes";
import type { Amendment, Bounds } from "../simulation/model/acts";

/** The model's bounds fit only the simulation's grants. Real limits are counted in `limits.ts`. */
export const boundsOf = ({ expires }: Terms) => ({ expires }) as Bounds;

const scopeOf = (scope: FreezeScope) => (scope.of === "realm" ? "realm" : scope.id);

/** A change in the model's words. Undefined if it has none for it. */
export function amendmentOf(crypto: Primitives, change: Change): Amendment | undefined {
  switch (change.kind) {
    case "freeze.set":
      return { is: "freeze", scope: scopeOf(change.scope) };
    case "freeze.lift":
      return { is: "lift", scope: scopeOf(change.scope), shown: change.releases ?? [] };
    case "agent.enrol":
    case "agent.update":
      return { is: "agent", id: change.id, owner: change.owner, key: change.key.x };
    case "agent.suspend":
      return { is: "agent suspension", id: change.id };
    case "agent.reinstate":
      return { is: "agent reinstatement", id: change.id };
    case "agent.observe":
    case "agent.enforce":
      return { is: "observation", id: change.id, isObserved: change.kind === "agent.observe" };
    case "person.enrol":
    case "person.update":
      return { is: "person", id: change.id, isAdmin: change.roles.includes("admin"), groups: change.groups };
    case "person.suspend":
      return { is: "suspension", id: change.id };
    case "person.reinstate":
      return { is: "reinstatement", id: change.id };
    case "grant.issue":
      return { is: "grant", agent: change.agent, bounds: boundsOf(change.terms) };
    case "grant.renew":
      return { is: "renewal", grant: change.grant, bounds: boundsOf(change.terms) };
    case "grant.revoke":
      return { is: "revocation", grant: change.grant };
    case "payees.set": {
      const parts = change.payees.map(({ id, account, blocked }) => ({
        id,
        amendment: { is: "payee", id, account, isBlocked: blocked === true } as const,
      }));
      return { is: "file", parts };
    }
    case "config.apply": {
      const parts = partsOf(change).flatMap((part) => {
        const amendment = amendmentOf(crypto, part);
        return amendment ? { id: crypto.digest(canonical(part)), amendment } : [];
      });
      return { is: "file", parts };
    }
    default:
      return undefined;
  }
}
