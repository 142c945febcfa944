import { castOf, throwawayKeys } from "../lib/demo/cast";
import { seededRandom, type Random } from "../lib/demo/random";
import { euros, termsOf, totalPer } from "../lib/demo/sample-grants";
import { payment, scriptedAgent } from "../lib/demo/scripted-agent";
import { addAccount, addAgent, found, issueGrant, sampleAccount, setPayees } from "../lib/demo/set-up";
import { MAIN_REALM, openDependencies, writeTrust } from "../lib/engine/data-folder";
import { startDispatcher } from "../lib/engine/dispatcher";
import { createRealm, openGateway } from "../lib/features/realm/open-gateway";
import { DEFAULT_WEIGHTS } from "../lib/kernel/intents/risk-score";
import { formatMoney } from "../lib/kernel/money/money";

const PAYEES = 1000;
const MODEL = { family: "bench", version: "1" };

/** Payee n is paid about 1/n as often as the first. */
const skewedPayee = (random: Random, payees: number) => `payee-${Math.floor(payees ** random.next()) - 1}`;

/** One permit, then equal numbers of rules about a payee, another agent, a country and the risk score. */
function policyOf(rules: number, random: Random): string {
  const holds = Array.from({ length: rules - 1 }, (_unused, position) => {
    const above = `context.amount > ${(50_000 + random.below(200_000)) * 100}`;
    const condition = [
      `context has payee && context.payee.id == "payee-${random.below(PAYEES)}"`,
      `principal == Agent::"other-${position}"`,
      `context has payee && context.payee.country == "${random.pick(["DE", "NL", "LT", "FR"])}"`,
      `context.risk >= ${40 + 10 * random.below(6)}`,
    ][position % 4];
    return `@id("rule-${position}") @hold("approvers:1") forbid (principal, action, resource) when { ${condition} && ${above} };`;
  });
  return ['@id("granted") permit (principal, action, resource);', ...holds].join("\n");
}

export type Workload = Awaited<ReturnType<typeof openWorkload>>;

/** A realm with a three-link chain, and seeded payments with log-normal amounts that it nearly always executes. */
export async function openWorkload(
  folder: string,
  database: string,
  { rules = 100, payees = PAYEES, seed = "bench", services = [startDispatcher] } = {},
) {
  const random = seededRandom(seed);
  const dependencies = await openDependencies(folder, database);
  await createRealm(dependencies, MAIN_REALM);
  const gateway = await openGateway(dependencies, MAIN_REALM, services);
  const keys = throwawayKeys();
  const cast = castOf(gateway, ["ada", "ben"], keys);
  const policy = policyOf(rules, random);

  await found(cast, "Benchmark", ["Ada Example", "Ben Sample"], {
    homeCountries: ["DE"],
    maxHeldPerAgent: 100_000,
  });
  await writeTrust(gateway, folder);
  await addAccount(cast, "main", { name: "Main", account: sampleAccount(1) }, "90000000000000.00 EUR");
  for (let start = 0; start < payees; start += 10_000) {
    const numbers = Array.from(
      { length: Math.min(10_000, payees - start) },
      (_unused, offset) => start + offset,
    );
    await setPayees(
      cast,
      numbers.map((number) => ({
        id: `payee-${number}`,
        name: `Example Supplier ${number}`,
        account: sampleAccount(number + 2, random.pick(["DE", "DE", "NL", "LT"] as const)),
        groups: ["suppliers"],
      })),
    );
  }
  await cast.publishAsIs({ kind: "policy.publish", text: policy, weights: DEFAULT_WEIGHTS });

  const windows = [{ seconds: 60, count: 10_000_000 }, totalPer(600, 90_000_000_000)];
  const permissions = [
    {
      operation: "payments.send",
      accounts: ["main"],
      payeeGroups: ["suppliers"],
      countries: ["DE", "NL", "LT"],
      limits: euros(250_000, ...windows),
      unattended: euros(50_000, ...windows),
    },
  ];
  const today = Date.now();
  let grant: string | undefined;
  for (const [position, agent] of ["root", "branch", "leaf"].entries()) {
    await addAgent(cast, {
      id: agent,
      name: agent,
      key: keys(agent).publicKey,
      models: [`${MODEL.family}@${MODEL.version}`],
    });
    grant = await issueGrant(
      cast,
      agent,
      termsOf({ agent, name: agent, label: agent, permissions }, 2 - position, today),
      grant,
    );
  }
  const agent = scriptedAgent(gateway, { agent: "leaf", grant: grant!, signer: keys("leaf"), model: MODEL });

  let invoices = 0;
  function envelope(more: object | undefined): string {
    const minor = BigInt(1 + Math.min(4_999_999, Math.floor(random.logNormal(40_000, 1.2))));
    const reference = `INV-${++invoices}`;
    const action = payment(
      "main",
      skewedPayee(random, payees),
      formatMoney({ minor, currency: "EUR" }),
      reference,
    );
    Object.assign(action.params, more);
    const iat = Math.floor(gateway.now() / 1000);
    return agent.envelope(action, {
      iat,
      exp: iat + 300,
      case: { summary: `Invoice ${reference} matches its purchase order.` },
    });
  }

  return {
    gateway,
    cast,
    agent,
    policy,
    /** `more` gives further parameters. */
    envelopes: (count: number, more?: () => object) =>
      Array.from({ length: count }, () => envelope(more?.())),
    async close() {
      await gateway.close();
      await dependencies.store.close();
    },
  };
}
