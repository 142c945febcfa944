import { describe, expect, test } from "vitest";
import { fillRequest } from "../../adapters/connectors/http-request";
import { answering } from "../../adapters/connectors/testing/provider";
import { defineOperation } from "../../formats/standard-operations";
import { agentTools } from "../../sdk/tools";
import { codesOf, openServedRig, serveLocally } from "../../sdk/testing/served";
import { limit } from "../../testing/rig";
import { expectVerified } from "../../testing/verified";
import { formatMoney } from "../money/money";
import { surfaceOf } from "../plans/language/surface";
import { orThrow, parseWith } from "../refusal";
import { exposureOf, paramsSchema } from "./action";
import { operationSchema } from "./operation";
import { valuesOf } from "./placeholders";
import { sealAction, sealedParamsSchema } from "./sealed-action";

const label = "Label";
const [money, text] = [
  { type: "money", label },
  { type: "text", label, maxLength: 40 },
];
const listOf = (items, more) => ({ type: "list", label, maxItems: 3, items, ...more });
const objectOf = (fields, more) => ({ type: "object", label, fields, ...more });
const optional = true;

const params = {
  lines: listOf(objectOf({ sku: text, amount: money, taxes: listOf(money, { optional }) })),
  shipping: objectOf({ city: text, fee: { ...money, optional } }, { optional }),
};
const line = {
  sku: "${item.sku}",
  cents: "${item.amount.minor}",
  taxes: { $each: "${item.taxes}", $as: "${item.number}" },
};
const body = {
  total: "${intent.amount.number}",
  city: "${params.shipping.city}",
  lines: { $each: "${params.lines}", $as: line },
};
const http = { method: "POST", path: "/notes", body, executed: [201] };
const NOTE = defineOperation({
  ...{ name: "notes.issue", title: "Issue a credit note", description: "", class: "emit", connector: "shop" },
  ...{ params, exposure: { amount: "lines" }, businessKey: ["lines"], http },
});

const GIVEN = {
  lines: [
    { sku: "A-1", amount: "10 EUR", taxes: ["1.90 EUR", "0.10 EUR"] },
    { sku: "B-2", amount: "20.00 EUR" },
  ],
  shipping: { city: "Ulm", fee: "5.00 EUR" },
};
const read = (given) => parseWith(paramsSchema(NOTE), given, "invalid_params");

describe("amounts in lists and objects", () => {
  test("all count, and the sealed action gives the same total without the text", () => {
    const tag = (plain) => Buffer.from(plain.padEnd(16)).toString("hex").slice(0, 32);
    const sealed = sealAction(tag, { definition: NOTE, version: 1 }, read(GIVEN), "", 2).params;
    expect([read(GIVEN), sealed].map((values) => formatMoney(exposureOf(NOTE, values)))).toEqual([
      "37.00 EUR",
      "37.00 EUR",
    ]);
    expect(JSON.stringify(sealed)).not.toMatch(/Ulm|A-1/);
    expect(sealedParamsSchema(NOTE).safeParse(sealed).success).toBe(true);
    expect(sealedParamsSchema(NOTE).safeParse({ lines: tag("no total") }).success).toBe(false);
  });

  const one = (amount) => ({ sku: "A", amount });
  test.each([
    [{ lines: [one("1 EUR"), one("1 USD")] }, "not in EUR and USD"],
    [{ lines: [one("1 EUR")], shipping: { city: "Ulm", fee: "1 GBP" } }, "not in EUR and GBP"],
    [{ lines: [one("90071992547409.91 EUR"), one("0.01 EUR")] }, "add up to at most"],
    [{ lines: [one("5 EUR"), one("-4 EUR")] }, "plain decimal"],
    [{ lines: [{ ...one("1 EUR"), tip: "9 EUR" }] }, "tip"],
    [{ lines: [] }, "at least one item"],
    [{ lines: Array(4).fill(one("1 EUR")) }, "At most 3 items"],
    [{ lines: `${"0".repeat(32)} 1.00 EUR` }, "Must be a list"],
  ])("%j is refused", (given, message) => expect(read(given).message).toContain(message));

  test.each([
    [{ exposure: undefined }, "Say which money parameter"],
    [{ exposure: { amount: "shipping" } }, "must hold an amount"],
    [{ params: { ...params, shipping: objectOf({ to: { type: "payee", label } }) } }, "holds text, integer"],
    [{ params: { ...params, shipping: listOf(listOf(listOf(listOf(text)))) } }, "nest 3 deep"],
    [{ http: { ...http, path: "/notes/${params.lines}" } }, "cannot go in a path"],
    [
      { http: { ...http, body: { $each: "${params.lines}", $as: "SKU ${item.sku}" } } },
      "must be a whole value",
    ],
  ])("the definition %j is refused", (change, message) =>
    expect(parseWith(operationSchema, { ...NOTE, ...change }).message).toContain(message),
  );

  test("go into a form under bracketed names", () => {
    const values = valuesOf(params, { id: "ab12", agent: "bot", params: read(GIVEN) }, {});
    const { body: form } = fillRequest(
      "https://shop.example",
      { ...http, body: undefined, form: { lines: body.lines } },
      values,
    );
    expect(decodeURIComponent(form)).toBe(
      "lines[0][sku]=A-1&lines[0][cents]=1000&lines[0][taxes][0]=1.90&lines[0][taxes][1]=0.10&lines[1][sku]=B-2&lines[1][cents]=2000",
    );
  });

  test("cannot be given by a plan, whose bound would not count them", () => {
    const chain = [{ permissions: [{ operation: NOTE.name }] }];
    const provisionOf = (operation) =>
      surfaceOf({ chain, operations: [operation] }).provisions.get(NOTE.name);
    expect(provisionOf(NOTE)).toBe("unbound");
    const single = {
      ...NOTE,
      params: { amount: money, shipping: params.shipping },
      order: ["amount", "shipping"],
    };
    expect(Object.keys(provisionOf(single).service.params)).toEqual(["amount"]);
  });

  test("meet the grant's limits as one sum, from an agent's tool to the request", async () => {
    const rig = await openServedRig();
    const requests = [];
    const url = await serveLocally(answering(() => [201], requests));
    orThrow(await rig.cast.change({ kind: "connector.set", connector: { type: "http", id: "shop", url } }));
    orThrow(await rig.cast.change({ kind: "operation.define", operation: NOTE }));
    const permission = { operation: NOTE.name, limits: limit(100), unattended: limit(40, { count: 9 }) };
    const { agent } = await rig.enrol("bot", rig.terms({}, { permissions: [permission] }));
    const tool = (await agentTools(agent)).find(({ name }) => name === "notes_issue");
    expect((await agent.wait((await tool.call(GIVEN)).value.id)).status).toBe("executed");
    expect(requests.map((request) => request.body)).toEqual([
      '{"city":"Ulm","lines":[{"cents":1000,"sku":"A-1","taxes":[1.90,0.10]},{"cents":2000,"sku":"B-2"}],"total":37.00}',
    ]);

    const codes = async (given) => codesOf(await agent.propose({ operation: NOTE.name, params: given }));
    expect(await codes({ lines: [one("30 EUR")], shipping: { city: "Ulm", fee: "11 EUR" } })).toEqual([
      "unattended_limit",
    ]);
    expect(await codes({ lines: Array(3).fill(one("34 EUR")) })).toEqual(["limit_exceeded"]);
    expect(await codes({ lines: [{ ...GIVEN.lines[1], sku: "b2" }, GIVEN.lines[0]] })).toEqual(["duplicate"]);
    await expectVerified(rig.gateway);
  });
});
