import fc from "fast-check";

// A world so small that random terms often overlap, and every action in it can be tried.
export const PAYEES = [
  { id: "acme", groups: ["suppliers"], country: "DE" },
  { id: "globex", groups: ["suppliers", "landlords"], country: "NL" },
  { id: "initech", groups: [], country: "DE" },
];
export const ACCOUNTS = ["main", "reserve"];
export const SPEEDS = ["slow", "fast"];
export const OPERATIONS = ["payments.send", "refunds.send"];
export const CURRENCIES = ["JPY", "KRW"];

const between = (min, max) => fc.integer({ min, max });
const maybe = (arbitrary) => fc.option(arbitrary, { nil: undefined, freq: 3 });
const allowed = (values) => fc.oneof(fc.constant("any"), maybe(fc.subarray(values)));

function limitIn(currency) {
  const amount = (max) => between(1, max).map((minor) => `${minor} ${currency}`);
  const window = fc
    .record({ seconds: maybe(between(1, 6)), count: maybe(between(1, 4)), total: maybe(amount(12)) })
    .filter(({ count, total }) => count || total);
  return fc.record({
    currency: fc.constant(currency),
    each: maybe(amount(5)),
    windows: fc.array(window, { maxLength: 2 }),
  });
}

const limits = fc
  .subarray(CURRENCIES, { minLength: 1 })
  .chain((currencies) => fc.tuple(...currencies.map(limitIn)));

/** Each part of a permission, so that a test can vary one and keep the rest. */
export const PARTS = {
  accounts: allowed(ACCOUNTS),
  payees: allowed(PAYEES.map(({ id }) => id)),
  payeeGroups: maybe(fc.subarray(["suppliers", "landlords"])),
  countries: allowed(["DE", "NL"]),
  choices: fc.record({ speed: allowed(SPEEDS) }),
  limits,
  unattended: limits,
  operation: fc.constantFrom(...OPERATIONS),
};

export const VALIDITY = {
  notBefore: between(0, 2),
  expires: between(8, 11).map((seconds) => seconds * 1000),
  plansOnly: maybe(fc.boolean()),
};

export const arbitraryTerms = fc.record({
  ...VALIDITY,
  label: fc.constant("Random"),
  depth: fc.constant(1),
  permissions: fc.tuple(fc.record(PARTS)),
});

export const grantOf = (terms) => ({ id: "grant", terms, revokedAt: undefined, meters: new Map() });
