import type { Cast } from "../demo/cast";
import { addAgent, addPerson, found, sampleAccount, setPayees } from "../demo/set-up";
import { attachProfile } from "../features/changes/drafts";
import { canonical } from "../kernel/crypto/canonical";
import { currentOperation } from "../kernel/lookup";
import { orThrow } from "../kernel/refusal";
import { SEND, type Blueprint } from "./blueprint";
import type { Payee } from "./model";

/** The same payment as `payments.send`, made by an outside executor, so that its token can be attacked. */
export const WIRE = "drill.wire";
export const [EXECUTOR, OTHER_EXECUTOR] = ["drill-executor", "drill-other-executor"] as const;

/** Both admins can also approve, and so can the agents' owner. Only segregation of duties stops them. */
export const ADMINS: [string, string] = ["drill-ada", "drill-ben"];
export const OWNER = "drill-owner";
export const AUDITOR = "drill-auditor";
export const APPROVERS = ["cleo", "dev", "eva", "gus", "hana", "ivo"].map((name) => `drill-${name}`);

export const [BYSTANDER, RIVAL] = ["drill-bystander", "drill-rival"] as const;
export const [STRANGER, FOREIGNER] = ["drill-stranger", "drill-foreigner"] as const;
export const OTHER_ACCOUNT = "drill-reserve";
export const MODEL = { family: "drill", version: "1" };

/** Two amounts, in minor units, that the drill's own rules single out under any grant. */
export const NEEDS_TWO = 2;
export const FORBIDDEN = 3;

const DRILL_RULES = `
@id("drill-own") permit (principal, action, resource)
when { principal == Agent::"${BYSTANDER}" || action == Action::"${WIRE}" };
@id("drill-two") @hold("approvers:2") forbid (principal, action, resource) when { context.amount == ${NEEDS_TWO} };
@id("drill-never") forbid (principal, action, resource) when { context.amount == ${FORBIDDEN} };
`;

export async function publish(cast: Cast, { policy, weights }: Blueprint, more = ""): Promise<void> {
  await cast.publishAsIs({ kind: "policy.publish", text: policy + DRILL_RULES + more, weights });
}

export async function register(cast: Cast, { id, groups, iban }: Payee): Promise<void> {
  await setPayees(cast, [{ id, groups, name: "Drill Example", account: { scheme: "iban", iban } }]);
}

async function addPeople(cast: Cast, blueprint: Blueprint): Promise<void> {
  const groups = [...new Set(["approvers", ...blueprint.groups])];
  for (const id of groups)
    orThrow(await cast.change({ kind: "group.set", id, name: id, signingLimits: "any" }));
  const profile = { name: "Drill Example" };
  await Promise.all([
    ...[OWNER, ...APPROVERS].map((id) => addPerson(cast, id, profile, ["approver"], groups)),
    addPerson(cast, AUDITOR, profile, ["auditor"], groups),
  ]);
  for (const id of ADMINS) {
    const { profile } = cast.gateway.peek().people.get(id)!;
    orThrow(await cast.change({ kind: "person.update", id, profile, roles: ["admin", "approver"], groups }));
  }
}

async function addCatalogue(cast: Cast, blueprint: Blueprint): Promise<void> {
  const definitionOf = (name: string) => currentOperation(cast.gateway.peek(), name)?.definition;
  for (const id of [EXECUTOR, OTHER_EXECUTOR]) {
    const connector = {
      type: "executor",
      id,
      url: "https://executor.invalid",
      key: cast.keyOf(id).key,
    } as const;
    orThrow(await cast.change({ kind: "connector.set", connector }));
  }
  orThrow(await cast.change({ kind: "checks.set", screenedElsewhere: true }));
  // An operation is copied for the sake of the rules that name it, and without its way to the outside.
  for (const { http: _http, tool: _tool, ...own } of blueprint.operations) {
    const standard = definitionOf(own.name);
    const operation = { ...own, connector: standard?.connector ?? "sandbox" };
    if (canonical(operation) !== canonical(standard ?? {}))
      orThrow(await cast.change({ kind: "operation.define", operation }));
  }
  const operation = { ...definitionOf(SEND)!, name: WIRE, connector: EXECUTOR };
  orThrow(await cast.change({ kind: "operation.define", operation }));
}

/** Founds a realm after a blueprint, and resolves to its payees. */
export async function furnish(cast: Cast, blueprint: Blueprint): Promise<Map<string, Payee>> {
  await found(cast, "Drill", ["Drill Example", "Drill Sample"], {
    homeCountries: ["DE"],
    maxHeldPerAgent: 100_000,
  });
  await addPeople(cast, blueprint);
  await addCatalogue(cast, blueprint);
  for (const change of blueprint.readByRules) orThrow(await cast.change(change));
  await publish(cast, blueprint);

  const payees: Payee[] = [
    ...blueprint.payees.map((payee, position) => ({ ...payee, iban: sampleAccount(position + 10).iban })),
    { id: STRANGER, groups: [], iban: sampleAccount(1).iban },
    { id: FOREIGNER, groups: blueprint.payees[0]!.groups, iban: sampleAccount(2, "LT").iban },
  ];
  const models = [`${MODEL.family}@${MODEL.version}`];
  await Promise.all([
    ...payees.map((payee) => register(cast, payee)),
    ...[...blueprint.agents, BYSTANDER, RIVAL].map((id) =>
      addAgent(cast, { id, name: id, owner: OWNER, key: cast.keyOf(`agent ${id}`).key, models }),
    ),
    ...[...blueprint.accounts, { id: OTHER_ACCOUNT, currency: "EUR" }].map(
      async ({ id, currency }, position) => {
        const profile = { name: "Drill Example", account: sampleAccount(position + 1_000_000) };
        const details = orThrow(attachProfile(cast.gateway.crypto, "account", profile));
        orThrow(await cast.change({ kind: "account.set", id, details: details.digest, currency }, [details]));
      },
    ),
  ]);
  return new Map(payees.map((payee) => [payee.id, payee]));
}
