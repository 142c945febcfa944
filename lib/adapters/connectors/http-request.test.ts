import fc from "fast-check";
import { expect, test } from "vitest";
import { defineOperation } from "../../formats/standard-operations";
import { operationSchema } from "../../kernel/catalogue/operation";
import { httpConnectorSchema } from "../../kernel/catalogue/outside-connector";
import { valuesOf } from "../../kernel/catalogue/placeholders";
import { isRefusal, parseWith } from "../../kernel/refusal";
import { findIn, meaningOf } from "./http-answer";
import { fillRequest } from "./http-request";

const params = {
  customer: { type: "text", label: "Customer", maxLength: 200 },
  note: { type: "text", label: "Note", maxLength: 200, optional: true },
  amount: { type: "money", label: "Amount" },
  payee: { type: "payee", label: "Payee" },
};
const call = {
  method: "POST",
  path: "/customers/${params.customer}/credits",
  query: { note: "${params.note}", v: 2 },
  body: { cents: "${params.amount.minor}", to: "${params.payee.iban}", meta: { note: "${params.note}" } },
  executed: [201],
};
const OAUTH = { tokenUrl: "https://id.example/token", clientId: "procura", clientSecret: "${secrets.ID}" };
const holders = { payee: { name: "Acme", account: { scheme: "iban", iban: "DE89370400440532013000" } } };

function requestFor(given, http = call) {
  const intent = { id: "ab12", agent: "support", params: { amount: "12.50 EUR", payee: "acme", ...given } };
  return fillRequest("https://billing.example/v2/", http, valuesOf(params, intent, holders));
}

function faultOf(change) {
  const definition = {
    name: "credits.issue",
    title: "Credit",
    description: "",
    class: "emit",
    connector: "b",
  };
  const operation = defineOperation({ ...definition, params, exposure: { amount: "amount" } });
  return parseWith(operationSchema, { ...operation, http: { ...call, ...change } }).message;
}

test("values keep their types, and an absent one is left out", () => {
  const { url, body, headers } = requestFor({ customer: "c 1" });
  expect(url.href).toBe("https://billing.example/v2/customers/c%201/credits?v=2");
  expect(JSON.parse(body)).toEqual({ cents: 1250, to: "DE89370400440532013000", meta: {} });
  expect(headers.get("idempotency-key")).toBe("ab12");
});

test("no text changes the address or the shape of the body", () => {
  const pieces = [
    "..",
    ".",
    "/",
    "\\",
    "%2e",
    "?",
    "#",
    "@",
    '"',
    "}",
    "&a=",
    "\r\n",
    "${intent.id}",
    "$&",
    "／",
  ];
  const text = fc.string({
    unit: fc.oneof(fc.constantFrom(...pieces), fc.string({ unit: "grapheme" })),
    maxLength: 3,
  });
  let filled = 0;
  const property = fc.property(text, text, (customer, note) => {
    const request = requestFor({ customer, note });
    if (isRefusal(request)) return;
    filled++;
    const url = new URL(request.url.href);
    expect([url.origin, url.hash]).toEqual(["https://billing.example", ""]);
    expect(decodeURIComponent(url.pathname).split("/")).toEqual(["", "v2", "customers", customer, "credits"]);
    expect(Object.fromEntries(url.searchParams)).toEqual({ note, v: "2" });
    expect(JSON.parse(request.body)).toEqual({ cents: 1250, to: expect.any(String), meta: { note } });
  });
  fc.assert(property, { seed: 7, numRuns: 1500 });
  expect(filled).toBeGreaterThan(200);
});

test("a form is encoded field by field", () => {
  const { body } = requestFor(
    { customer: "c", note: "a&cents=9" },
    { ...call, body: undefined, form: call.query },
  );
  expect(body).toBe("note=a%26cents%3D9&v=2");
});

test.each([
  [{ body: { query: 'mutation { credit(note: "${params.note}") }' } }, "must be a whole value"],
  [{ path: "/c/x${params.customer}" }, "must be a whole value"],
  [{ headers: { "x-note": "${params.note}" } }, "Free text cannot go in a header"],
  [{ headers: { Host: "elsewhere" } }, "cannot be set"],
  [{ body: { key: "${secrets.KEY}" } }, "There is no ${secrets.KEY}"],
  [{ body: { "${params.note}": 1 } }, "not a name"],
  [{ body: "${params.note" }, "not closed"],
  [{ path: "/../admin" }, "cannot hold"],
  [{ failed: [504] }, "does not show that nothing happened"],
  [{ failed: [201] }, "both executed and failed"],
  [{ lookup: { path: "/credits/${intent.id}", executed: [200], failed: [404] } }, "may be a slow request"],
  [{ lookup: { path: "/credits/latest", executed: [200] } }, "must name ${intent.id}"],
  [
    { lookup: { path: "/credits", executed: [{ status: 200, where: { id: ["${intent.id}", "x"] } }] } },
    "must name",
  ],
  [{ pending: [202] }, "Give a `lookup`"],
  [{ retry: [201] }, "both executed and retry"],
  [{ retry: [502] }, "does not show that nothing happened"],
  [{ retry: [202] }, "does not show that nothing happened"],
  [{ retry: [429], failed: [429] }, "both failed and retry"],
  [{ body: { id: "${result.id}" } }, "There is no ${result.id}"],
  [{ search: { path: "/credits/${intent.id}", executed: [200] } }, "Call this one `lookup`"],
  [{ body: { $each: "${params.note}", $as: 1 } }, "$each names a list"],
])("refuses the definition %j", (change, message) => {
  expect(faultOf({})).toBeUndefined();
  expect(faultOf(change)).toContain(message);
});

test.each([
  [{ url: "http://billing.example" }, "Use https"],
  [{ url: "https://user:pass@billing.example" }, "cannot hold credentials"],
  [{ headers: { Authorization: "Bearer abc" } }, "name its credential"],
  [{ oauth2: { ...OAUTH, clientSecret: "abc" } }, "name this secret"],
  [{ oauth2: { ...OAUTH, clientSecret: undefined } }, "or give the connector a certificate"],
  [{ oauth2: { ...OAUTH, tokenUrl: "http://id.example/token" } }, "Use https"],
  [{ oauth2: { ...OAUTH, params: { client_secret: "abc" } } }, "cannot hold a credential"],
  [{ oauth2: OAUTH, headers: { authorization: "${secrets.A}" } }, "carries the access token"],
  [{ tls: { cert: "${secrets.CERT}" } }, "and its key together"],
  [{ tls: { cert: "${secrets.CERT}", key: "-----BEGIN PRIVATE KEY-----" } }, "name this secret"],
])("refuses the connector %j", (change, message) => {
  const connector = { type: "http", id: "billing", url: "https://billing.example", ...change };
  expect(parseWith(httpConnectorSchema, connector).message).toContain(message);
});

test.each([
  ["12.50 EUR", '{"n":12.50,"c":"eur"}'],
  ["500 JPY", '{"n":500,"c":"jpy"}'],
  ["0.001 KWD", '{"n":0.001,"c":"kwd"}'],
  ["90071992547409.91 USD", '{"n":90071992547409.91,"c":"usd"}'],
])("%s goes into JSON digit for digit", (amount, json) => {
  const body = { n: "${params.amount.number}", c: "${params.amount.currencyLower}" };
  expect(requestFor({ customer: "c", amount }, { ...call, body }).body).toBe(json);
});

const values = new Map([["intent.id", "ab12"]]);
const answers = {
  executed: [{ status: 200, where: { "data.state": "paid", ref: "${intent.id}" } }, 201],
  pending: [202, { status: 200, where: { "data.state": ["new", "open"] } }],
  failed: [422, { status: 201, where: { declined: true } }, { status: 200, where: { declined: true } }],
  retry: [429],
};

test.each([
  [200, { data: { state: "paid" }, ref: "ab12" }, "executed"],
  [200, { data: { state: "open" } }, "pending"],
  [201, {}, "executed"],
  [201, { declined: true }, "failed"],
  [422, "no", "failed"],
  [429, undefined, "retry"],
  [500, null, "HTTP 500 is in no list of answers"],
  [
    200,
    { data: { state: "paid" }, ref: "${intent.id}" },
    'executed needs ref = "${intent.id}", which is another string',
  ],
  [200, "<html>", 'pending needs data.state = "new" or "open", which is missing'],
  [200, { data: { state: "new" }, declined: true }, "matches both pending and failed"],
])("HTTP %i with %j is read as: %s", (status, body, expected) => {
  const { meaning, mismatch } = meaningOf(answers, status, body, values);
  expect(mismatch ?? meaning).toContain(expected);
});

test("a list gives only the one item that is the action", () => {
  const find = (data) => findIn({ in: "data", where: { ref: "${intent.id}" } }, { data }, values);
  expect(find([{ ref: "other" }, null, { ref: "ab12", id: 7 }])).toEqual({ item: { ref: "ab12", id: 7 } });
  expect(find([{ ref: "other" }]).mismatch).toMatch(/^No item/);
  expect(find([{ ref: "ab12" }, { ref: "ab12" }]).mismatch).toMatch(/^More than one/);
  expect(find("none").mismatch).toBe("The answer has no list at data");
});
