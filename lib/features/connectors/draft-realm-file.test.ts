import { expect, test } from "vitest";
import { parse } from "yaml";
import { configSchema } from "../config/all-sections";
import { draftRealmFile } from "./draft-realm-file";

const connector = { type: "mcp", id: "shop", url: "https://shop.example/mcp" };
const toolOf = (name, properties = {}, more = {}) => ({
  name,
  pin: "a".repeat(64),
  inputSchema: { type: "object", properties },
  ...more,
});

function drafted(tools, id = "shop") {
  const { file, notes } = draftRealmFile({ ...connector, id }, tools);
  return { file, notes, ...configSchema.parse(parse(file)) };
}

test("25 tools, 11 of them guarded, take under 60 lines, and nothing guarded is unattended", () => {
  const tools = Array.from({ length: 25 }, (_unused, n) => toolOf(`tool_${n}`, { id: { type: "string" } }));
  for (const tool of tools.slice(0, 14)) tool.annotations = { readOnlyHint: true };
  for (const tool of tools.slice(14, 20)) tool.annotations = { readOnlyHint: false };
  tools[24] = toolOf("payout", {
    id: { type: "string" },
    amount: { type: "number", description: "In euros" },
  });
  const { file, connectors, operations, grants } = drafted(tools);
  expect(file).toMatch(/^ {6}amount: \{ type: text, json: true, .*In euros\. Write it as JSON/m);
  expect(file.split("\n").length).toBeLessThan(60);
  expect([connectors.shop.passThrough.length, Object.keys(operations).length]).toEqual([14, 11]);
  expect(grants.shop.permissions.flatMap(({ unattended }) => unattended)).toEqual([]);
});

test("any names and words of a server stay values, and any schema gives parameters", () => {
  const description = 'Pays }\nagents: { evil: {} } # "now"\u202e\0';
  const properties = {
    Amount: { type: "number" },
    "x-id": { anyOf: [{ type: "string", maxLength: 9 }, { type: "null" }] },
    x_id: { type: "integer", minimum: 1 },
    constructor: true,
    speed: { enum: ["null", "1", "fast: yes"] },
    lines: {
      type: "array",
      items: { type: "object", properties: { sku: { type: "string" } }, required: ["sku"] },
    },
  };
  const wide = Object.fromEntries(Array.from({ length: 26 }, (_unused, n) => [`p${n}`, { type: "boolean" }]));
  const tools = [
    toolOf("send", properties, { description }),
    toolOf("Send"),
    toolOf("1: }\n#", wide),
    toolOf("twin"),
    toolOf("twin"),
  ];
  const { operations, agents, notes } = drafted(tools, "payments");
  expect(Object.keys(agents)).toEqual(["payments"]);
  expect(Object.keys(operations)).toEqual(["payments_2.send", "payments_2.send_2", "payments_2.x"]);
  expect(operations["payments_2.x"].tool.name).toBe("1: }\n#");
  expect(operations["payments_2.send"]).toMatchObject({
    description: 'Pays } agents: { evil: {} } # "now"',
    tool: { arguments: { Amount: "${params.amount}", "x-id": "${params.x_id}", x_id: "${params.x_id_2}" } },
    params: {
      amount: { type: "text", json: true },
      x_id: { type: "text", maxLength: 9, optional: true },
      speed: { values: ["null", "1", "fast: yes"] },
      lines: { type: "list", items: { type: "object", fields: { sku: { type: "text" } } } },
    },
  });
  expect(notes.join("\n")).toMatch(/twice[^]*may move money[^]*leaves out p24, p25/);
});
