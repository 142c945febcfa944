import { payStandingOrders } from "../adapters/connectors/sandbox-standing-orders";
import { softwareSigner } from "../adapters/keys/software-key";
import { delegateGrant } from "../features/grants/delegate-grant";
import { authenticateAgent } from "../features/intents/agent-request";
import { addDays, DAY_MS, DAY_SECONDS } from "../kernel/calendar/day";
import type { Params } from "../kernel/catalogue/param";
import { GRANT_TYPE } from "../kernel/grants/delegate-grant";
import type { Permission, Terms } from "../kernel/grants/terms";
import { orThrow } from "../kernel/refusal";
import { dayAt } from "../kernel/versions/host-time-zones";
import type { Cast } from "./cast";
import { MODEL } from "./sample-bank";
import { dayAndMonth, euros, totalPer } from "./sample-grants";
import { scriptedAgent, type ScriptedAgent } from "./scripted-agent";
import { addAgent, issueGrant, sampleAccount } from "./set-up";

const twentyADay = [{ windows: [{ seconds: DAY_SECONDS, count: 20 }] }];

const sweeping = (each: number, daily: number): Permission => ({
  operation: "transfers.internal",
  accounts: ["operating", "reserve", "petty-cash"],
  limits: euros(each * 10, totalPer(DAY_SECONDS, daily * 10)),
  unattended: euros(each, ...dayAndMonth(daily, daily * 4)),
});

function treasuryTerms(notBefore: number, expires: number, daily: number): Terms {
  const standingOrders = {
    operation: "standingOrders.create",
    accounts: ["operating"],
    payeeGroups: ["suppliers"],
    countries: ["DE", "NL"],
    choices: { every: ["week", "month"] },
    limits: euros(100_000, totalPer(30 * DAY_SECONDS, 200_000)),
    unattended: euros(4000, totalPer(30 * DAY_SECONDS, 8000)),
  };
  const proposals = { operation: "payees.propose", limits: twentyADay, unattended: twentyADay };
  return {
    label: "Treasury: sweeps and standing orders",
    notBefore,
    expires,
    depth: 1,
    permissions: [sweeping(10_000, daily), standingOrders, proposals],
  };
}

const act = async (agent: ScriptedAgent, operation: string, summary: string, params: Params) =>
  orThrow(await agent.propose({ operation, params }, { case: { summary } }));

/**
 * An agent that uses the other standard operations, with a sub-agent and a grant that is about to expire.
 * Call it as the history begins, and what it returns as the history ends.
 */
export async function addTreasury(cast: Cast, today: number): Promise<() => Promise<void>> {
  const { gateway } = cast;
  const start = gateway.now();
  const signer = softwareSigner();
  const terms = treasuryTerms(start, today + 9 * DAY_MS, 10_000);
  await addAgent(cast, {
    id: "treasurer",
    name: "Treasury desk",
    owner: "ben",
    key: signer.publicKey,
    models: [`${MODEL.family}@${MODEL.version}`],
  });
  const grant = await issueGrant(cast, "treasurer", terms);
  const treasurer = scriptedAgent(gateway, { agent: "treasurer", grant, signer, model: MODEL });
  await act(treasurer, "standingOrders.create", "Weekly statement printing, under the framework contract.", {
    ...{ from: "operating", payee: "lorem-print", amount: "310.00 EUR", reference: "FRAMEWORK-12" },
    ...{ every: "week", startOn: addDays(dayAt("UTC", start), 2), payments: 12 },
  });

  return async () => {
    await payStandingOrders(gateway.store, gateway.id, gateway.now());
    const subSigner = softwareSigner();
    const request = treasurer.sign(GRANT_TYPE, {
      parent: grant,
      subAgent: { name: "Evening sweep", key: subSigner.publicKey },
      terms: { ...terms, label: "Evening sweep: top-ups", depth: 0, permissions: [sweeping(2000, 5000)] },
    });
    const delegated = orThrow(
      await delegateGrant(orThrow(authenticateAgent([gateway], request, GRANT_TYPE))),
    );
    const sweeper = scriptedAgent(gateway, {
      agent: delegated.agent,
      grant: delegated.id,
      signer: subSigner,
      model: MODEL,
    });
    const transfer = (to: string, amount: string, reference: string) => ({
      from: "reserve",
      to,
      amount,
      reference,
    });

    await act(
      treasurer,
      "transfers.internal",
      "Covers today's supplier payments.",
      transfer("operating", "8000.00 EUR", "SWEEP-41"),
    );
    await act(
      sweeper,
      "transfers.internal",
      "Prepares the quarter's end.",
      transfer("operating", "75000.00 EUR", "SWEEP-42"),
    );
    await act(
      sweeper,
      "transfers.internal",
      "The marketing budget is nearly empty.",
      transfer("marketing", "1500.00 EUR", "SWEEP-43"),
    );
    await act(treasurer, "payees.propose", "A first invoice came from this supplier.", {
      id: "imaginary-couriers",
      name: "Imaginary Couriers GmbH",
      iban: sampleAccount(7_340_021).iban,
    });
    orThrow(
      await cast.change(
        { kind: "grant.renew", grant, terms: treasuryTerms(start, today + 190 * DAY_MS, 20_000) },
        [],
        ["ben"],
      ),
    );
  };
}
