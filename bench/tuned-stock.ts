import { hash } from "node:crypto";
import { CompactSign, decodeJwt, generateKeyPair, importJWK, jwtVerify, SignJWT } from "jose";
import { z } from "zod";
import { loadNodeCedar } from "../lib/adapters/cedar/node";
import type { Gateway } from "../lib/engine/gateway";
import { canonical } from "../lib/kernel/crypto/canonical";
import { capsOf } from "../lib/kernel/grants/limits";
import { allows } from "../lib/kernel/grants/terms";
import { DEFAULT_WEIGHTS, scoreRisk } from "../lib/kernel/intents/risk-score";
import { chainOf } from "../lib/kernel/lookup";
import { money } from "../lib/kernel/money/money";

const claimsSchema = z.object({
  jti: z.string(),
  grant: z.string(),
  action: z.strictObject({
    operation: z.literal("payments.send"),
    params: z.strictObject({
      from: z.string(),
      payee: z.string(),
      amount: z.string(),
      reference: z.string().max(140),
    }),
  }),
});

const sha256 = (text: string) => hash("sha256", text);

/**
 * The baseline: the same checks as a careful team would write them from stock parts. jose verifies and
 * signs, Cedar is preparsed, keys and the chain are cached, and each of three events is chained and signed.
 * Like the gateway, it does not verify a token that it has just signed.
 */
export async function tunedStock(gateway: Gateway) {
  const state = gateway.peek();
  const leaf = [...state.grants.values()].at(-1)!;
  const audience = state.identity!.origin;
  const agentKey = await importJWK(state.agents.get(leaf.agent)!.key, "EdDSA");
  const [tokenKeys, logKeys] = [await generateKeyPair("EdDSA"), await generateKeyPair("EdDSA")];
  const cedar = loadNodeCedar();
  cedar.preparsePolicySet("stock", { staticPolicies: state.policy.text });
  const links = chainOf(state, leaf.id).map(({ terms }) => ({ terms, count: 0, totalMinor: 0n }));
  const [seen, businessKeys, spent] = [new Set<string>(), new Set<string>(), new Set<string>()];
  const payments = new Map<string, number>();
  let prev = "";

  function log(event: object): Promise<string> {
    const text = canonical({ ...event, prev, time: Date.now() });
    prev = sha256(text);
    return new CompactSign(Buffer.from(text)).setProtectedHeader({ alg: "EdDSA" }).sign(logKeys.privateKey);
  }

  function allowed({
    from,
    payee: id,
    amount,
    reference,
  }: z.infer<typeof claimsSchema>["action"]["params"]): boolean {
    const { minor, currency } = money(amount);
    const { groups, country } = state.payees.get(id)!;
    const key = `${id} ${reference.toUpperCase().replace(/\W/g, "")}`;
    const duplicate = businessKeys.has(key);
    const inChain = links.every(({ terms, count, totalMinor }) => {
      const { accounts, payeeGroups, countries, limits, unattended } = terms.permissions[0]!;
      const inScope =
        allows(accounts, from) &&
        groups.some((group) => allows(payeeGroups, group)) &&
        allows(countries, country);
      const inLimits = [limits[0]!, unattended[0]!]
        .map(capsOf)
        .every(
          ({ eachMinor, windows }) =>
            minor <= eachMinor! &&
            windows.every(
              (cap) => count < (cap.count ?? Infinity) && totalMinor + minor <= (cap.totalMinor ?? Infinity),
            ),
        );
      return Date.now() < terms.expires && inScope && inLimits;
    });
    const payee = {
      payments: payments.get(id) ?? 0,
      detailsChanged: false,
      detailsAgeDays: 0,
      nameCheck: "match",
    } as const;
    const history = {
      ...payee,
      largestMinor: minor,
      medianMinor: minor,
      rejected: false,
      split: false,
      foreign: country !== "DE",
    };
    const facts = {
      minor,
      euroCents: minor,
      record: undefined,
      resubmitted: false,
      denials: 0,
      capMinor: 25_000_000n,
      usedPercent: 0,
      payee: history,
      duplicate,
      outsideText: false,
      probation: false,
    };
    const answer = cedar.statefulIsAuthorized({
      principal: { type: "Agent", id: leaf.agent },
      action: { type: "Action", id: "payments.send" },
      resource: { type: "Realm", id: "this" },
      context: {
        amount: Number(minor),
        currency,
        risk: scoreRisk(facts, DEFAULT_WEIGHTS).score,
        payee: { ...payee, id, groups, country },
      },
      entities: [],
      preparsedPolicySetId: "stock",
    });
    if (!inChain || duplicate || answer.type !== "success" || answer.response.decision !== "allow")
      return false;
    businessKeys.add(key);
    payments.set(id, payee.payments + 1);
    for (const link of links)
      Object.assign(link, { count: link.count + 1, totalMinor: link.totalMinor + minor });
    return true;
  }

  /** Resolves to the intent's id and signed events. It executed if there are three. */
  return async (compact: string): Promise<{ id: string; events: string[] }> => {
    const { payload } = await jwtVerify(compact, agentKey, {
      audience,
      typ: "procura-intent+jwt",
      maxTokenAge: 300,
      clockTolerance: 30,
    });
    const { jti, grant, action } = claimsSchema.parse(payload);
    const id = sha256(`${payload.iss} ${jti}`);
    const status = !seen.has(id) && grant === leaf.id && allowed(action.params) ? "authorized" : "denied";
    seen.add(id);
    const digest = sha256(canonical(action));
    const events = [await log({ type: "intent.decided", id, action, envelope: sha256(compact), status })];
    if (status === "denied") return { id, events };

    const token = await new SignJWT({ jti: id, digest })
      .setProtectedHeader({ alg: "EdDSA" })
      .setExpirationTime("60s")
      .sign(tokenKeys.privateKey);
    if (decodeJwt(token).digest !== digest || spent.has(id)) throw new Error("The token was refused");
    spent.add(id);
    events.push(
      await log({ type: "token.spent", id, token }),
      await log({ type: "intent.settled", id, status: "executed" }),
    );
    return { id, events };
  };
}
