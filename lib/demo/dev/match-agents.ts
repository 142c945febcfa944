import { DAY_MS } from "../../kernel/calendar/day";
import type { Operation } from "../../kernel/catalogue/operation";
import type { Permission, Terms } from "../../kernel/grants/terms";
import { currentOperation } from "../../kernel/lookup";
import { isRefusal, orThrow } from "../../kernel/refusal";
import { publicKeyOf } from "../../sdk/keys";
import type { Cast } from "../cast";
import type { KeyOf } from "./keys";
import { isSame } from "./match-catalogue";
import type { ConfigFile } from "./read-config";

/** A list that is left out allows nothing, which in this file can only be a slip. */
function missingList({ params }: Operation, permission: Permission): string | undefined {
  for (const [name, { type, optional }] of Object.entries(params)) {
    if (optional) continue;
    if (type === "account" && !permission.accounts) return "accounts";
    if (type === "payee" && !permission.payees && !permission.payeeGroups) return "payees";
    if (type === "payee" && !permission.countries) return "countries";
    if (type === "choice" && !permission.choices?.[name]) return `choices.${name}`;
  }
  return undefined;
}

const rootGrantsOf = ({ gateway }: Cast, agent: string) =>
  [...gateway.peek().grants.values()].filter(
    (grant) => grant.agent === agent && grant.parent === undefined && grant.revokedAt === undefined,
  );

/** Renewing keeps the grant's id, what it has used and its held intents. */
async function matchGrant(cast: Cast, config: ConfigFile, agent: string): Promise<string> {
  const { gateway } = cast;
  const { name: label, depth, plansOnly } = config.agents[agent]!;
  const permissions = Object.values(config.grants[agent]!);
  for (const permission of permissions) {
    const operation = currentOperation(gateway.peek(), permission.operation)?.definition;
    const list = operation && missingList(operation, permission);
    if (list)
      throw config.faultAt(["grants", agent, operation.name], `Give \`${list}\`, as a list or the word any`);
  }

  const [held] = rootGrantsOf(cast, agent);
  const now = gateway.now();
  const notBefore = held?.terms.notBefore ?? now;
  const terms: Terms = { label, notBefore, expires: now + 365 * DAY_MS, depth, plansOnly, permissions };
  if (
    held &&
    held.terms.expires > now + 30 * DAY_MS &&
    isSame(held.terms, { ...terms, expires: held.terms.expires })
  )
    return held.id;
  const made = await cast.change(
    held ? { kind: "grant.renew", grant: held.id, terms } : { kind: "grant.issue", agent, terms },
  );
  if (!isRefusal(made)) return held?.id ?? made.id;
  const [position, ...within] = made.field?.split("permissions.")[1]?.split(".") ?? [];
  const operation = permissions[Number(position)]?.operation;
  throw config.faultAt(["grants", agent, ...(operation ? [operation, ...within] : [])], made.message);
}

/** Brings agents and their grants into line with the file. Gives each agent's file, less the server's address. */
export async function matchAgents(cast: Cast, config: ConfigFile, keyOf: KeyOf, formerAgents: string[]) {
  const { gateway, admins } = cast;
  for (const id of formerAgents.filter((former) => !Object.hasOwn(config.agents, former)))
    for (const grant of rootGrantsOf(cast, id))
      orThrow(await cast.change({ kind: "grant.revoke", grant: grant.id }));

  const files = [];
  for (const [id, { name, model }] of Object.entries(config.agents)) {
    const key = keyOf(`agent-${id}`);
    const wanted = { name, key: publicKeyOf(key), models: [`${model.family}@${model.version}`] };
    const held = gateway.peek().agents.get(id);
    if (!isSame(held && { name: held.name, key: held.key, models: held.models }, wanted))
      orThrow(
        await cast.change({ kind: held ? "agent.update" : "agent.enrol", id, owner: admins[0], ...wanted }),
      );
    const grant = await matchGrant(cast, config, id);
    files.push({ aud: gateway.peek().identity!.origin, agent: id, grant, key, model });
  }
  return files;
}
