import { generateJwk, softwareSigner, type PrivateJwk } from "../adapters/keys/software-key";
import type { Gateway } from "../engine/gateway";
import type { Action } from "../kernel/catalogue/action";
import { DEFAULT_WEIGHTS } from "../kernel/intents/risk-score";
import { orThrow } from "../kernel/refusal";
import type { Cast } from "./cast";
import { setSharedBudget } from "./budget";
import { addConnectors } from "./connectors";
import { furnishDesk, playDesk } from "./desk";
import { EXPENSES, furnishExpenses, openTravelAccount, playExpenses } from "./expenses";
import { fillQueue, playMonth, type TravelTo } from "./history";
import { playMonthEnd } from "./payment-operations";
import { ASSISTANT } from "./plan-grants";
import { furnishPlans, playPlans } from "./plans";
import {
  ACCOUNTS,
  BANK_NAME,
  DEMO_POLICY,
  FOUNDERS,
  MODEL,
  SMALL_PAYEES,
  STAFF,
  SUPPLIERS,
} from "./sample-bank";
import { LOAD, PAYABLES, PETTY_CASH, termsOf, type SampleChain } from "./sample-grants";
import { scriptedAgent } from "./scripted-agent";
import { addAccount, addAgent, addPerson, found, issueGrant, sampleAccount, setPayees } from "./set-up";
import { addTreasury } from "./treasury";

/** An agent file, less the address of the server. */
export interface SampleAgent {
  aud: string;
  agent: string;
  grant: string;
  key: PrivateJwk;
  model: typeof MODEL;
  example: Action;
}

export const inProcess = (gateway: Gateway, agent: SampleAgent) =>
  scriptedAgent(gateway, { ...agent, signer: softwareSigner(agent.key) });

export async function addChain(
  cast: Cast,
  { links, example }: SampleChain,
  today: number,
): Promise<SampleAgent> {
  let last: SampleAgent | undefined;
  for (const [position, link] of links.entries()) {
    const key = generateJwk();
    const models = [`${MODEL.family}@${MODEL.version}`];
    await addAgent(cast, { id: link.agent, name: link.name, key: softwareSigner(key).publicKey, models });
    const grant = await issueGrant(
      cast,
      link.agent,
      termsOf(link, links.length - 1 - position, today),
      last?.grant,
    );
    last = {
      aud: cast.gateway.peek().identity!.origin,
      agent: link.agent,
      grant,
      key,
      model: MODEL,
      example,
    };
  }
  return last!;
}

async function furnish(cast: Cast): Promise<void> {
  await found(cast, BANK_NAME, [FOUNDERS[0].name, FOUNDERS[1].name], { homeCountries: ["DE"] });
  orThrow(
    await cast.change({
      kind: "group.set",
      id: "approvers",
      name: "Approvers",
      signingLimits: ["250000.00 EUR"],
    }),
  );
  orThrow(
    await cast.change({
      kind: "group.set",
      id: "treasury",
      name: "Treasury",
      signingLimits: ["1000000.00 EUR"],
    }),
  );
  for (const { id, name, roles, groups } of STAFF)
    await addPerson(cast, id, { name, email: `${id}@bank.example` }, roles, groups);
  for (const [position, { id, name, balance }] of ACCOUNTS.entries()) {
    await addAccount(cast, id, { name, account: sampleAccount(1001 + position) }, balance);
  }
  await setPayees(cast, [
    ...SUPPLIERS.map(({ id, name, account, groups }) => ({
      id,
      name,
      account,
      groups,
      email: `accounts@${id}.example`,
    })),
    ...SMALL_PAYEES,
  ]);
  orThrow(await cast.change({ kind: "policy.publish", text: DEMO_POLICY, weights: DEFAULT_WEIGHTS }));
}

/** Founds the sample bank a month ago and plays its history up to `today`. Resolves to its agents. */
export async function seed(
  cast: Cast,
  today: number,
  travelTo: TravelTo,
  mailServer: string,
): Promise<SampleAgent[]> {
  await furnish(cast);
  await furnishDesk(cast);
  await furnishPlans(cast, mailServer);
  await addConnectors(cast);
  const payables = await addChain(cast, PAYABLES, today);
  const pettyCash = await addChain(cast, PETTY_CASH, today);
  const assistant = await addChain(cast, ASSISTANT, today);
  const endTreasuryMonth = await addTreasury(cast, today);
  await openTravelAccount(cast);
  const expenses = await addChain(cast, EXPENSES, today);
  await furnishExpenses(cast);
  await setSharedBudget(cast);
  await playMonth(cast, inProcess(cast.gateway, payables), today, travelTo);
  await fillQueue(cast, inProcess(cast.gateway, payables), today, travelTo);
  const authors = {
    payables: inProcess(cast.gateway, payables),
    assistant: inProcess(cast.gateway, assistant),
  };
  await playPlans(cast, authors, today, travelTo);
  await playDesk(cast, authors.payables);
  await endTreasuryMonth();
  await playExpenses(cast, inProcess(cast.gateway, expenses), today, travelTo);
  const monthEnd = await playMonthEnd(
    cast,
    (chain) => addChain(cast, chain, today),
    (agent) => inProcess(cast.gateway, agent),
  );
  await setSharedBudget(cast);
  return [payables, pettyCash, assistant, expenses, ...monthEnd];
}

export async function addLoadAgent(cast: Cast): Promise<SampleAgent> {
  await addAccount(
    cast,
    "load",
    { name: "Load test", account: sampleAccount(1999) },
    "90000000000000.00 EUR",
  );
  return addChain(cast, LOAD, cast.gateway.now());
}
