import { expect, test } from "vitest";
import { z } from "zod";
import { CHANGES } from "../all-changes";

const changes = Object.entries(CHANGES);

test("one admin alone can only take authority away, or do what bears on none", () => {
  expect(changes.flatMap(([kind, { alone }]) => (alone ? kind : [])).sort()).toEqual([
    "agent.suspend",
    "cover.end",
    "drafter.remove",
    "expectation.remove",
    "freeze.set",
    "grant.revoke",
    "hold.place",
    "person.suspend",
    "policy.shadow",
    "reviewer.suspend",
  ]);
});

test("an address that the server will call is set only by two admins, and by nobody in their place", () => {
  const holdsAddress = ({ schema }) =>
    /"(url|host|server)":/.test(
      JSON.stringify(z.toJSONSchema(schema, { io: "input", unrepresentable: "any" })),
    );
  const addressed = changes.filter(([, rule]) => holdsAddress(rule));
  expect(addressed.map(([kind]) => kind)).toEqual(
    expect.arrayContaining(["connector.set", "witnessing.set"]),
  );
  expect(addressed.filter(([, rule]) => rule.alone || rule.alsoSigns || rule.recoverable)).toEqual([]);
});
