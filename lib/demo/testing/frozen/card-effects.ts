import { defineOperation } from "../../../formats/standard-operations";

const params = { card: { type: "text", label: "Card", maxLength: 20 } };
const effect = (name, inverse) =>
  defineOperation({
    name,
    inverse,
    title: name,
    description: "",
    class: "effect",
    connector: "sandbox",
    params,
  });

export const CARD_EFFECTS = [effect("cards.block", "cards.unblock"), effect("cards.unblock", "cards.block")];

function hourly(operation, count) {
  const limits = [{ windows: [{ seconds: 3600, count }] }];
  return { operation, limits, unattended: limits };
}

/** They allow one unblocking, so `BLOCK_AND_FAIL` leaves its first effect standing. */
export const CARD_PERMISSIONS = [hourly("cards.block", 2), hourly("cards.unblock", 1)];

export const BLOCK_AND_FAIL = `export default plan({ effects: { "cards.block": { calls: 2 } } }, async () => {
  for (const card of ["4711", "4712"]) await attempt(cards.block({ card: \`\${card} of \${today()}\` }));
  fail("enough");
});`;
