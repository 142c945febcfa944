# Something of every section. It is applied to a test realm, written back, and applied to another.
vars:
  SHOP_URL: https://shop.example/api
groups:
  approvers: { name: Approvers, signingLimits: any }
  treasury: { name: Treasury, signingLimits: any }
  night: { name: Night desk, signingLimits: [5000.00 EUR] }
people:
  gus: { name: Gus Example, email: gus@bank.example, roles: [approver], groups: [night] }
  cleo: { name: Cleo Placeholder, roles: [approver], groups: [approvers, treasury, night] }
settings: { homeCountries: [DE, NL], payeeGroup: night }
escalationGroup: night
deputies:
  gus: { deputy: cleo, from: 2027-01-01, until: "2027-06-30T18:00:00+02:00" }
timeZone: Europe/Berlin
businessDays: { system: target, holidays: [2027-12-24] }
attributes:
  agent: { department: text, tier: integer }
  payee: { kyc: [verified, pending] }
  account: { audited: boolean }
rates: { base: EUR, USD: "0.92" }
connectors:
  shop:
    type: http
    url: ${vars.SHOP_URL}
    headers: { Authorization: "Bearer ${secrets.SHOP_KEY}" }
  provider:
    type: http
    url: https://api.provider.example
    oauth2:
      { tokenUrl: https://id.provider.example/token, clientId: procura, clientSecret: "${secrets.PROVIDER}" }
    tls: { cert: "${secrets.CERT}", key: "${secrets.KEY}", ca: "${secrets.CA}" }
  bank:
    type: iso20022
    version: pain.001.001.09
    profile: sepa
    customerId: K-4711
    customerIdScheme: BANK
    localInstrument: { code: INST }
    debtorAddress: { town: Bonn, country: DE }
    calendar: { timeZone: Europe/Berlin }
  crm: { type: mcp, command: CRM, passThrough: [get_customer], callsPerMinute: 60 }
operations:
  transfers.internal: { connector: bank, businessKey: null }
  notes.issue:
    connector: provider
    params:
      lines: { type: list, items: { type: object, fields: { sku: { type: text }, amount: { type: money } } } }
    exposure: { amount: lines }
    http:
      method: POST
      path: /notes
      body: { $each: "${params.lines}", $as: "${item.amount.number}" }
      executed: [201]
      pending: [202]
      retry: [429]
      lookup: { path: "/notes/${result.id}", executed: [200] }
  orders.refund:
    title: Refund an order
    connector: shop
    params:
      order: { type: text, maxLength: 40 }
      amount: { type: money }
    exposure: { amount: amount }
    http:
      method: POST
      path: /refunds
      body: { order: "${params.order}", cents: "${params.amount.minor}" }
      executed: [201]
accounts:
  london:
    {
      name: London,
      currency: GBP,
      attributes: { audited: true },
      account: { scheme: uk, sortCode: "012345", accountNumber: "00012345" },
    }
payees:
  acme: { groups: [suppliers] }
  initech:
    name: "Initech $${vars.NOT_ONE} GmbH"
    account: { scheme: iban, iban: DE89 3704 0044 0532 0130 00, bic: COBADEFFXXX }
    address: { town: Berlin, country: DE }
    email: ap@initech.example
    verification: bank_letter
    attributes: { kyc: verified }
agents:
  support:
    name: Support assistant
    tools: [crm]
    key: { kty: OKP, crv: Ed25519, x: 11qYAYKxCrfVS_7TyWQHOg7hcvPapiMlrwIaaPcHURo }
    model: { family: acme, version: "1" }
    attributes: { department: Customer care, tier: 2 }
    breaker: { seconds: 3600, denials: 5, rejections: 3 }
  newcomer: { observe: true, owner: gus }
reviewers:
  checker: { family: other, key: { kty: OKP, crv: Ed25519, x: PUAXw-hDiVqStwqnTRt-vJyYLM8uxJaMwM1V8Sr0Zgw } }
panels:
  desk: { members: [checker], size: 1, diverse: false, timeoutSeconds: 60, auditPercent: 5 }
rules:
  text: |
    @id("all")
    permit (principal, action, resource);

    @id("large-refund")
    @hold("night:1")
    forbid (principal, action == Action::"orders.refund", resource)
    when { context.amount > 30000 };
  weights: { new_payee: 25 }
  cases:
    - { name: Large, agent: support, operation: orders.refund, params: { amount: 400.00 EUR }, expect: hold }
grants:
  newcomer:
    parent: support
    orders.refund: { limits: [{ each: 50.00 EUR }] }
  support:
    orders.refund:
      limits: [{ each: 500.00 EUR }]
      unattended: [{ each: 25.00 EUR, windows: [{ seconds: 86400, total: 200.00 EUR }] }]
  support-payments:
    agent: support
    label: Goodwill payments
    expires: 2027-12-01
    payments.send:
      { accounts: [main], payeeGroups: [suppliers], countries: any, limits: [{ each: 90.00 EUR }] }
budgets:
  company:
    unattended: [{ seconds: 86400, total: 50000.00 EUR }]
    limits: [{ seconds: 604800, total: 20000.00 EUR, per: payee }]
libraries:
  sums: |
    // Comments are no difference.
    export function twice(a: number): number { return a + a; }
expectedDebits:
  fees: { account: london, payee: initech, each: 20.00 GBP, monthly: 100.00 GBP }
checks: { service: { url: "https://checks.bank.example/v1" }, screenedElsewhere: true }
channels:
  hook:
    type: webhook
    console: http://localhost:3000
    topics: [outcomes]
    agent: support
    url: https://hooks.bank.example/procura
    secret: HOOK
directory: { tokenDigest: 9f86d081884c7d659a2feaa0c55ad015a3bf4f1b2b0b822cd15d6c15b0f00a08 }
witnessing: { haltSeconds: 1800 }
drafters:
  pipeline: { key: { kty: OKP, crv: Ed25519, x: _FHNjmIYoaONpH7QAjDwWAgW7RO6MwOsXeuRFUiQgCU } }
