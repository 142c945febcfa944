import { readdirSync } from "node:fs";
import { expect, test } from "vitest";
import { loadNodeCedar } from "../../adapters/cedar/node";
import {
  conformanceJson,
  conformancePath,
  conformanceText,
  describeConformance,
} from "../../testing/conformance";
import { hostCedar } from "./cedar";
import { conclude } from "./compile";
import { createMatcher } from "./matcher";
import { parseRule } from "./parse";
import { splitRules } from "./source";

const cedar = loadNodeCedar();

/** Our parser, slices, cache and conclusion, over a Cedar that is also handed the case's entities and schema. */
function deciderFor(text, entities, schema) {
  if (schema) expect(cedar.preparseSchema("case", schema).type).toBe("success");
  const given = { entities, ...(schema && { preparsedSchemaName: "case", validateRequest: false }) };
  const host = hostCedar(() => ({
    ...cedar,
    statefulIsAuthorized: (call) => cedar.statefulIsAuthorized({ ...call, ...given }),
  }));
  const rules = splitRules(text).map((source) => parseRule(host, source));
  const at = (indexes) =>
    indexes.map((index) => ({ id: `policy${index}`, effect: rules[index].json.effect, obligations: [] }));
  return createMatcher(host, rules, ({ matched, failed }) => conclude(at(matched), at(failed)));
}

/** Procura has no templates, so each link is written out as the rule that it stands for. */
function linked(text, links) {
  const rules = splitRules(text).map((source) => source.text);
  const instances = links.map(({ template_id, args }) =>
    rules
      .find((rule) => rule.includes(`@id("${template_id}")`))
      .replace(/\?principal|\?resource/g, (slot) => args[slot]),
  );
  return [...rules.filter((rule) => !/\?principal|\?resource/.test(rule)), ...instances].join("\n");
}

function entityOf(text) {
  const [, type, id] = /^(.*?)::(".*")$/.exec(text);
  return { type, id: JSON.parse(id) };
}

// Each request is asked twice, so that the second answer comes from a cache that all the others have filled.
const twice = (requests) => [...requests, ...requests];

describeConformance("Cedar's own cases", () => {
  test("integration tests give their decisions and determining rules", () => {
    const read = (path) => conformanceText("cedar/integration", path);
    const files = readdirSync(conformancePath("cedar/integration/tests"), { recursive: true });
    let asked = 0;
    for (const file of files.filter((name) => name.endsWith(".json"))) {
      const { policies, entities, schema, requests } = JSON.parse(read(`tests/${file}`));
      const decide = deciderFor(read(policies), JSON.parse(read(entities)), read(schema));
      for (const { principal, action, resource, context, decision, reason, errors, description } of twice(
        requests,
      )) {
        const expected = errors.length
          ? { effect: "deny", rules: errors }
          : { effect: decision, rules: reason.toSorted() };
        expect(decide({ principal, action, resource, context }), `${file}: ${description}`).toMatchObject(
          expected,
        );
        asked++;
      }
    }
    expect(asked).toBe(2 * 74);
  });

  test("example use cases give their decisions, except that an error denies", () => {
    const deniedOnError = new Set();
    let asked = 0;
    for (const { dir, templateLinks, authorizeWithSchema, requests } of conformanceJson(
      "cedar/examples/index.json",
    )) {
      const read = (name) => conformanceText("cedar/examples", dir, name);
      const text = linked(read("policies.cedar"), templateLinks ? JSON.parse(read("linked")) : []);
      const decide = deciderFor(
        text,
        JSON.parse(read("entities.json")),
        authorizeWithSchema && read("policies.cedarschema"),
      );
      for (const { file, decision } of twice(requests)) {
        const { principal, action, resource, context } = conformanceJson("cedar/examples", file);
        const result = decide({
          principal: entityOf(principal),
          action: entityOf(action),
          resource: entityOf(resource),
          context,
        });
        if (result.code === "policy_error" && decision === "allow") deniedOnError.add(file);
        else expect(result.effect, file).toBe(decision);
        asked++;
      }
    }
    expect(asked).toBe(2 * 46);
    expect([...deniedOnError]).toEqual([]);
  });
});
