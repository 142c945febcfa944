import { readAs, type PersonCaller } from "../../engine/caller";
import type { Gateway } from "../../engine/gateway";
import { isPlanRead, paramOfType } from "../../kernel/catalogue/operation";
import { allows } from "../../kernel/grants/terms";
import { currentOperation, grantNamed } from "../../kernel/lookup";
import { isRefusal, type Refusal } from "../../kernel/refusal";
import { profileNames } from "./names";
import { noSuchGrant } from "./read-grant";
import { named, payeesWithin } from "./read-grantables";

/** What the holder of a grant needs to know to use it. None of it is secret. */
export async function readConnection(gateway: Gateway, caller: PersonCaller, id: string) {
  const found = await readAs(gateway, caller, ["admin"], (state) => {
    const grant = grantNamed(state, id);
    if (!grant) return noSuchGrant;
    const { key, root } = state.agents.get(grant.agent)!;
    const [, family, version] = /^(.+)@(.+)$/.exec(state.agents.get(root)!.models.at(-1) ?? "") ?? [];
    const model = family && version ? { family, version } : undefined;
    return {
      key,
      file: { aud: state.identity!.origin, agent: grant.agent, grant: grant.id, model },
      granted: grant.terms.permissions.map((permission) => ({
        permission,
        operation: currentOperation(state, permission.operation)!.definition,
      })),
    };
  });
  if (isRefusal(found)) return found;
  const accounts = named(await profileNames(gateway, "account"));
  const proposable = found.granted
    .filter(({ operation }) => !isPlanRead(operation))
    .map(async ({ permission, operation }) => ({
      operation,
      currency: permission.limits[0]?.currency,
      accounts: accounts.filter(({ value }) => allows(permission.accounts, value)),
      payees: paramOfType(operation, "payee") ? await payeesWithin(gateway, permission, "") : [],
    }));
  return { key: found.key, file: found.file, proposable: await Promise.all(proposable) };
}

export type Connection = Exclude<Awaited<ReturnType<typeof readConnection>>, Refusal>;
