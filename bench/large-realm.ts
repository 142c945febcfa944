import { encode } from "next-auth/jwt";
import { euros, termsOf, totalPer } from "../lib/demo/sample-grants";
import { payment } from "../lib/demo/scripted-agent";
import { addAgent, addPerson, issueGrant } from "../lib/demo/set-up";
import { sessionSecret } from "../lib/doors/server/serve";
import { startDispatcher } from "../lib/engine/dispatcher";
import { startSession } from "../lib/features/people/sessions";
import { ACCESS_TYPE } from "../lib/sdk/request-types";
import { openWorkload, type Workload } from "./workload";

const AT_ONCE = 500;
const GRANTS_PER_TREE = 50;

export const SESSION_COOKIE = "procura.session";

export async function sessionOf(gateway: Workload["gateway"], person: string): Promise<string> {
  const token = { realm: gateway.id, secret: await startSession(gateway, person) };
  return encode({ token, secret: sessionSecret(gateway) });
}

async function repeatedly(count: number, work: (position: number) => Promise<unknown>): Promise<void> {
  for (let first = 0; first < count; first += AT_ONCE)
    await Promise.all(
      Array.from({ length: Math.min(AT_ONCE, count - first) }, (_unused, offset) => work(first + offset)),
    );
}

/** Agents that each hold a root grant and many narrower ones. */
function plantGrants({ cast }: Workload, grants: number): Promise<void> {
  const today = Date.now();
  return repeatedly(grants / GRANTS_PER_TREE, async (tree) => {
    const agent = `agent-${tree}`;
    const terms = (label: string, depth: number, each: number) => {
      const limits = euros(each, totalPer(86_400, each * 10));
      const scope = { accounts: ["main"], payeeGroups: ["suppliers"], countries: ["DE"] };
      const permissions = [{ operation: "payments.send", ...scope, limits, unattended: limits }];
      return termsOf({ agent, name: agent, label, permissions }, depth, today);
    };
    await addAgent(cast, { id: agent, name: `Agent ${tree}` });
    const root = await issueGrant(cast, agent, terms(`Tree ${tree}`, 1, 5000));
    await repeatedly(GRANTS_PER_TREE - 1, (child) =>
      issueGrant(cast, agent, terms(`Branch ${child}`, 0, 100 + child), root),
    );
  });
}

/** A realm of `intents` intents, with a held intent and a grant for every hundred and a payee for every ten. */
export async function openLargeRealm(
  folder: string,
  database: string,
  intents: number,
  services = [startDispatcher],
) {
  const workload = await openWorkload(folder, database, { payees: intents / 10, services });
  const { cast, agent, envelopes } = workload;
  await addPerson(cast, "cleo", { name: "Cleo Placeholder" }, ["approver"], ["approvers"]);
  await addPerson(cast, "finn", { name: "Finn Notreal" }, ["auditor"]);
  await plantGrants(workload, intents / 100);
  await repeatedly(intents * 0.99, () => agent.send(envelopes(1)[0]!));
  await repeatedly(intents / 100, (position) =>
    agent.propose(payment("main", `payee-${position}`, `${50_001 + position}.00 EUR`, `LARGE-${position}`)),
  );
  return workload;
}

/** The same, closed, with what a client needs to read it from a server. */
export async function buildLargeRealm(folder: string, database: string, intents: number) {
  const workload = await openLargeRealm(folder, database, intents);
  const { gateway, agent } = workload;
  const cookieOf = async (person: string) => `${SESSION_COOKIE}=${await sessionOf(gateway, person)}`;
  const sample = (status: string) =>
    gateway.store.db.intent.findFirstOrThrow({
      where: { realm: gateway.id, status },
      orderBy: { entry: "desc" },
    });
  const built = {
    cookies: {
      admin: await cookieOf("ada"),
      approver: await cookieOf("cleo"),
      auditor: await cookieOf("finn"),
    },
    executed: (await sample("executed")).id,
    held: (await sample("held")).id,
    grant: agent.grant,
    payees: gateway.peek().payees.size,
    bearer: () => `Bearer ${agent.sign(ACCESS_TYPE)}`,
  };
  await workload.close();
  return built;
}
