import type { Cast } from "../lib/demo/cast";
import { euros, termsOf, totalPer } from "../lib/demo/sample-grants";
import { addAgent, issueGrant } from "../lib/demo/set-up";
import { listAgents } from "../lib/features/grants/agents";
import { attackScope } from "../lib/features/grants/attack-grants";
import { readExposure } from "../lib/features/grants/exposure";
import { listGrants } from "../lib/features/grants/list-grants";
import { previewGrantChange } from "../lib/features/grants/preview-grant-change";
import { readGrantables } from "../lib/features/grants/read-grantables";
import { listRegister } from "../lib/features/payees/find-payees";
import { readPayee } from "../lib/features/payees/read-payee";
import { readOverview } from "../lib/features/reports/overview";
import { orThrow } from "../lib/kernel/refusal";
import { withDatabase } from "./databases";
import { cpuMicrosEach, round, type Row } from "./measure";
import { openWorkload } from "./workload";

const GRANTS = [1000, 10_000];
const PAYEES_PER_GRANT = 10;
const GRANTS_PER_AGENT = 100;

/** No two are alike, and each has two windows. */
function termsFor(serial: number, now: number) {
  const unattended = euros(100, totalPer(3600, 500 + serial), totalPer(86_400, 2000 + serial));
  const permission = {
    operation: "payments.send",
    accounts: ["main"],
    payeeGroups: ["suppliers"],
    countries: "any" as const,
    limits: euros(5000),
    unattended,
  };
  return termsOf({ agent: "", name: "", label: `Grant ${serial}`, permissions: [permission] }, 0, now);
}

/** Every grant is a root, which is the most work for the realm's bound. */
async function issueRoots(cast: Cast, grants: number): Promise<string> {
  let issued: string[] = [];
  for (let first = 0; first < grants; first += GRANTS_PER_AGENT) {
    const id = `agent-${first}`;
    await addAgent(cast, { id, name: id, models: ["bench@1"] });
    const terms = Array.from({ length: GRANTS_PER_AGENT }, (_unused, offset) =>
      termsFor(first + offset, cast.gateway.now()),
    );
    issued = await Promise.all(terms.map((each) => issueGrant(cast, id, each)));
  }
  return issued[0]!;
}

function measure(grants: number): Promise<Record<string, number>> {
  return withDatabase("sqlite", async (folder, url) => {
    const { cast, close } = await openWorkload(folder, url, { payees: grants * PAYEES_PER_GRANT });
    const grant = await issueRoots(cast, grants);
    const { gateway } = cast;
    const ada = cast.caller("ada");
    const reads: Record<string, () => Promise<unknown>> = {
      "baseline: copy the grants once": () => gateway.read((state) => structuredClone(state.grants)),
      "realm's bound and chart": () => readExposure(gateway, ada, { of: "realm" }, "week"),
      "rest of the home page": () => readOverview(gateway, ada),
      "page of grants": () => listGrants(gateway, ada, {}),
      "search of grants": () => listGrants(gateway, ada, { q: "grant 999" }),
      "page of agents": () => listAgents(gateway, ada, {}),
      "grant form": () => readGrantables(gateway, ada, undefined),
      "preview of a change": () => previewGrantChange(gateway, ada, { kind: "grant.revoke", grant }),
      "adversary on one grant, a day": () =>
        attackScope(gateway, ada, { scope: { of: "grant", id: grant }, period: "day" }),
      "page of payees": () => listRegister(gateway, ada, {}),
      "search of payees that finds none": () => listRegister(gateway, ada, { q: "nobody" }),
      "one payee": () => readPayee(gateway, ada, "payee-1"),
    };
    const millis: Record<string, number> = {};
    for (const [name, read] of Object.entries(reads)) {
      orThrow(await read());
      millis[name] = round((await cpuMicrosEach([1, 2, 3], 1, read)) / 1000);
    }
    await close();
    return millis;
  });
}

/** CPU time of what admins' pages read, at two sizes, with ten payees for each grant. */
export async function benchAdminPages(): Promise<Row[]> {
  const results: Record<string, number>[] = [];
  for (const grants of GRANTS) results.push(await measure(grants));
  return Object.keys(results[0]!).map((read) => ({
    read,
    ...Object.fromEntries(GRANTS.map((grants, place) => [`ms at ${grants} grants`, results[place]![read]!])),
  }));
}
