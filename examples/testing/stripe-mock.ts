import { answering } from "../../lib/adapters/connectors/testing/provider";
import { serveLocally } from "../../lib/sdk/testing/served";

const refused = (status, message, type = "invalid_request_error") => [status, { error: { type, message } }];
const listOf = (items) => [200, { object: "list", has_more: false, data: items.toReversed() }];

/** `metadata[key]=value` becomes a member of `metadata`. */
function formOf(body) {
  const form = { metadata: {} };
  for (const [name, value] of new URLSearchParams(body)) {
    const key = /^metadata\[(\w+)\]$/.exec(name)?.[1];
    if (key) form.metadata[key] = value;
    else form[name] = value;
  }
  return form;
}

/**
 * The part of Stripe's API that examples/stripe.yaml uses, with state and idempotency keys. Each of `faults`
 * befalls one POST: "throttle" refuses it, "lose" performs it and drops the answer, and "pend" leaves a refund pending.
 */
export async function mockStripe(key) {
  const stripe = { charges: new Map(), refunds: [], credits: [], faults: [], requests: [] };
  const replies = new Map();
  const hasCustomer = (id) => [...stripe.charges.values()].some(({ customer }) => customer === id);

  function refund({ charge: id, amount, reason, metadata, ...unknown }, fault) {
    const charge = stripe.charges.get(id);
    const live = stripe.refunds.filter((one) => one.charge === id && one.status !== "failed");
    const left = charge?.amount_captured - live.reduce((sum, one) => sum + one.amount, 0);
    if (Object.keys(unknown).length > 0) return refused(400, "Received unknown parameter");
    if (!/^[1-9]\d*$/.test(amount) || !(amount <= left)) return refused(400, "Not a refundable amount");
    const status = fault === "pend" ? "pending" : "succeeded";
    const made = {
      id: `re_${stripe.refunds.length + 1}`,
      object: "refund",
      charge: id,
      reason,
      metadata,
      status,
    };
    stripe.refunds.push({ ...made, amount: Number(amount), currency: charge.currency });
    return [200, stripe.refunds.at(-1)];
  }

  function credit(customer, { amount, currency, metadata, ...unknown }) {
    if (Object.keys(unknown).length > 0 || !/^-?\d+$/.test(amount) || !/^[a-z]{3}$/.test(currency))
      return refused(400, "Invalid parameters");
    const made = { id: `cbtxn_${stripe.credits.length + 1}`, object: "customer_balance_transaction" };
    stripe.credits.push({ ...made, customer, amount: Number(amount), currency, metadata });
    return [200, stripe.credits.at(-1)];
  }

  function read([kind, id, part], query) {
    if (kind === "refunds" && !id)
      return listOf(stripe.refunds.filter(({ charge }) => charge === query.get("charge")));
    if (part === "balance_transactions")
      return listOf(stripe.credits.filter(({ customer }) => customer === id));
    const found = {
      charges: stripe.charges.get(id),
      refunds: stripe.refunds.find((one) => one.id === id),
      customers: hasCustomer(id) && { id, object: "customer" },
    }[kind];
    return found ? [200, found] : refused(404, "No such object");
  }

  function answer({ method, url, headers, body }) {
    const { pathname, searchParams } = new URL(url, "http://mock.invalid");
    const path = pathname.split("/").slice(2);
    if (headers.authorization !== `Bearer ${key}`) return refused(401, "Invalid API key");
    if (method === "GET") return read(path, searchParams);
    const [fault, idempotencyKey] = [stripe.faults.shift(), headers["idempotency-key"]];
    if (fault === "throttle") return refused(429, "Too many requests");
    if (!replies.has(idempotencyKey))
      replies.set(
        idempotencyKey,
        path[0] === "refunds" ? refund(formOf(body), fault) : credit(path[1], formOf(body)),
      );
    return fault === "lose" ? undefined : replies.get(idempotencyKey);
  }

  return {
    ...stripe,
    url: await serveLocally(answering(answer, stripe.requests)),
    charge: (id, cents, customer, more) =>
      stripe.charges.set(id, {
        id,
        object: "charge",
        amount_captured: cents,
        currency: "usd",
        customer,
        disputed: false,
        ...more,
      }),
  };
}
