# PROCURA_SECRET_STRIPE=sk_test_... procura dev --config examples/stripe.yaml
#
# A support agent that refunds Stripe charges and credits customers. See docs/guides/developers/stripe.md.
# This file has been tested against a mock, and has not met the real service.

connectors:
  stripe:
    type: http
    url: https://api.stripe.com/v1
    headers:
      Authorization: Bearer ${secrets.STRIPE}
      Stripe-Version: 2026-12-16.endive

operations:
  charges.refund:
    title: Refund a charge
    description: Returns some or all of a Stripe charge to the payment method that paid it.
    connector: stripe
    params:
      charge: { type: text, description: "The charge's id, as in ch_123" }
      amount: { type: money }
      # Stripe's third reason, fraudulent, also blocks the customer's card.
      reason: { type: choice, values: [requested_by_customer, duplicate] }
    exposure: { amount: amount }
    businessKey: [charge, amount]
    record:
      key: charge
      path: /charges/${params.charge}
      facts:
        captured: { type: money, minor: amount_captured, currency: currency }
        customer: { type: text, path: customer, optional: true } # guests share one allowance
        disputed: { type: boolean, path: disputed }
      cap: captured
    http:
      method: POST
      path: /refunds
      form:
        charge: ${params.charge}
        amount: ${params.amount.minor}
        reason: ${params.reason}
        metadata: { procura_intent: "${intent.id}" }
      executed: &refunded [{ status: 200, where: { status: succeeded } }]
      pending: &under-way [{ status: 200, where: { status: [pending, requires_action] } }]
      failed: [400, 401, 402, 403, 404, &not-refunded { status: 200, where: { status: [failed, canceled] } }]
      retry: [429]
      pendingSeconds: 1209600 # two weeks
      lookup:
        path: /refunds/${result.id}
        executed: *refunded
        pending: *under-way
        failed: [*not-refunded]
      search: # when the answer was lost, and the refund's id with it
        path: /refunds
        query: { charge: "${params.charge}", limit: 100 }
        find: { in: data, where: { metadata.procura_intent: "${intent.id}" } }
        executed: *refunded
        pending: *under-way
        failed: [*not-refunded]

  customers.credit:
    title: Credit a customer
    description: Adds credit to a Stripe customer's balance, which reduces their next invoices.
    connector: stripe
    params:
      customer: { type: text, description: "The customer's id, as in cus_123" }
      amount: { type: money }
      ticket: { type: text, description: The number of the support ticket }
    exposure: { amount: amount }
    businessKey: [customer, ticket]
    record:
      key: customer
      path: /customers/${params.customer}
      facts:
        customer: { type: text, path: id }
    http:
      method: POST
      path: /customers/${params.customer}/balance_transactions
      form:
        amount: -${params.amount.minor} # Stripe takes a negative amount for a credit
        currency: ${params.amount.currencyLower}
        metadata: { procura_intent: "${intent.id}", ticket: "${params.ticket}" }
      executed: [200]
      failed: [400, 401, 402, 403, 404]
      retry: [429]
      lookup:
        path: /customers/${params.customer}/balance_transactions
        query: { limit: 100 }
        find: { in: data, where: { metadata.procura_intent: "${intent.id}" } }
        executed: [200]

agents:
  support: { name: Support assistant }

grants:
  support:
    charges.refund:
      choices: { reason: any }
      limits: [{ each: 2000.00 USD }]
      unattended: [{ each: 200.00 USD, windows: [{ seconds: 86400, total: 5000.00 USD }] }]
    customers.credit:
      limits: [{ each: 500.00 USD }]
      unattended: [{ each: 50.00 USD, windows: [{ seconds: 86400, total: 1000.00 USD }] }]

# Refunds and credits together: beyond 3 actions or 300.00 USD for one customer in 30 days, a person decides.
budgets:
  each-customer:
    operations: [charges.refund, customers.credit]
    unattended: [{ seconds: 2592000, total: 300.00 USD, count: 3, per: record.customer }]

rules: |
  @id("within-grant")
  permit (principal, action, resource);

  @id("disputed")
  @reason("The charge is disputed, so a refund could pay the customer twice")
  forbid (principal, action == Action::"charges.refund", resource)
  when { context.record.disputed };
