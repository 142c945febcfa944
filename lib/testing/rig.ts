import { pino } from "pino";
import { onTestFinished } from "vitest";
import { castOf, throwawayKeys } from "../demo/cast";
import { payment, scriptedAgent } from "../demo/scripted-agent";
import { addAccount, addAgent, addPerson, found, issueGrant, sampleAccount, setPayees } from "../demo/set-up";
import { MAIN_REALM, openDependencies, writeTrust } from "../engine/data-folder";
import { untilSent } from "../engine/dispatch/until-sent";
import { startDispatcher } from "../engine/dispatcher";
import { runTimers } from "../engine/timers";
import { runReleases } from "../features/queue/recheck";
import { createRealm, openGateway } from "../features/realm/open-gateway";
import { DEFAULT_WEIGHTS } from "../kernel/intents/risk-score";
import { orThrow } from "../kernel/refusal";
import { emptyDatabase, temporaryFolder } from "./databases";

export const PERMIT_ALL = '@id("all") permit (principal, action, resource);';
export const DAY_MS = 86_400_000;

/** `limit(100, { seconds: 3600, count: 10 })`, with totals in whole euros. */
export const limit = (each, ...windows) => [
  {
    currency: "EUR",
    each: `${each}.00 EUR`,
    windows: windows.map(({ total, ...window }) => ({ ...window, total: total && `${total}.00 EUR` })),
  },
];

/**
 * A founded realm on a real database, closed when the test ends. Its clock moves only by `advance`.
 * It has the admins ada and ben, the approvers cleo and dev (groups approvers and treasury), the auditor
 * finn, the account main with 1,000,000.00 EUR, the payees acme and globex, a policy that permits all, and
 * a waiver of screening for real connectors.
 */
export async function openRig({
  dialect = "sqlite",
  settings = {},
  start = Date.now(),
  connectors,
  rules,
  denialsPerHour,
  services = [startDispatcher],
} = {}) {
  const folder = temporaryFolder();
  const database = await emptyDatabase(dialect);
  const clock = { now: Math.floor(start / 1000) * 1000, step: 0 };
  const keys = throwawayKeys();

  /** Another gateway on the same database, as after a restart or on a replica. */
  async function open(change = (dependencies) => dependencies) {
    const opened = await openDependencies(folder, database);
    const ticking = { wall: () => clock.now + clock.step, elapsed: () => clock.now };
    const dependencies = change({
      ...opened,
      connectors,
      denialsPerHour,
      clock: ticking,
      log: pino({ level: process.env.PROCURA_LOG_LEVEL ?? "silent" }),
    });
    onTestFinished(() => opened.store.close());
    await createRealm(opened, MAIN_REALM);
    const gateway = await openGateway(dependencies, MAIN_REALM, services);
    onTestFinished(() => gateway.close());
    return gateway;
  }

  const gateway = await open();
  const cast = castOf(gateway, ["ada", "ben"], keys);
  const publish = async (text) =>
    orThrow(await cast.change({ kind: "policy.publish", text, weights: DEFAULT_WEIGHTS }));
  await found(cast, "Test Bank", ["Ada Example", "Ben Sample"], settings, rules);
  await writeTrust(gateway, folder);
  orThrow(await cast.change({ kind: "group.set", id: "treasury", name: "Treasury", signingLimits: "any" }));
  await Promise.all([
    addPerson(cast, "cleo", { name: "Cleo Placeholder" }, ["approver"], ["approvers", "treasury"]),
    addPerson(cast, "dev", { name: "Dev Specimen" }, ["approver"], ["approvers", "treasury"]),
    addPerson(cast, "finn", { name: "Finn Notreal" }, ["auditor"]),
    addAccount(cast, "main", { name: "Main", account: sampleAccount(1) }, "1000000.00 EUR"),
    setPayees(cast, [
      { id: "acme", name: "Acme Example GmbH", account: sampleAccount(2), groups: ["suppliers"] },
      { id: "globex", name: "Globex Example B.V.", account: sampleAccount(3, "NL") },
    ]),
    publish(PERMIT_ALL),
    cast.change({ kind: "checks.set", screenedElsewhere: true }).then(orThrow),
  ]);

  /** Terms over payments.send: 100.00 EUR unattended, 1,000.00 EUR a day, and 10,000.00 EUR with approval. */
  const terms = (permission = {}, more = {}) => ({
    label: "Test grant",
    notBefore: clock.now,
    expires: clock.now + 30 * DAY_MS,
    depth: 3,
    permissions: [
      {
        operation: "payments.send",
        accounts: "any",
        payees: "any",
        countries: "any",
        limits: limit(10_000),
        unattended: limit(100, { seconds: 86_400, total: 1000 }),
        ...permission,
      },
    ],
    ...more,
  });

  let references = 0;
  /** `pay("80.00 EUR")` proposes a payment to acme under a fresh reference. */
  function drive(identity, through = gateway) {
    const agent = scriptedAgent(through, identity);
    const pay = (
      amount,
      { payee = "acme", from = "main", reference = `REF-${++references}`, ...claims } = {},
    ) => agent.propose(payment(from, payee, amount, reference), claims);
    return { ...agent, pay, via: (other) => drive(identity, other) };
  }

  return {
    folder,
    database,
    gateway,
    cast,
    clock,
    keys,
    open,
    publish,
    terms,
    drive,
    /** Enrols an agent and grants it `granted`. */
    async agent(id = "bot", granted = terms(), parent) {
      const signer = keys(`agent ${id}`);
      await addAgent(cast, { id, name: id, key: signer.publicKey, models: ["test@1"] });
      const grant = await issueGrant(cast, id, granted, parent);
      return drive({ agent: id, grant, signer, model: { family: "test", version: "1" } });
    },
    async advance(ms) {
      clock.now += ms;
      await runTimers(gateway);
      await runReleases(gateway);
    },
    /** The intent's row, once nothing is under way for it. */
    async settled(id) {
      await untilSent(gateway, id);
      const row = await gateway.store.db.intent.findUniqueOrThrow({ where: { id } });
      return { ...row, codes: JSON.parse(row.reasons).map(({ code }) => code) };
    },
    async balance(id = "main") {
      return BigInt((await gateway.store.db.sandboxAccount.findFirstOrThrow({ where: { id } })).balanceMinor);
    },
  };
}
