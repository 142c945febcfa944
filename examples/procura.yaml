# procura dev --config examples/procura.yaml
#
# Edit this file and start again: the realm's scripted admins sign whatever has changed.
# `procura apply` takes the same file to a real realm.
# Only `agents` and `grants` are required.

# Where operations are performed. The connector `sandbox`, a bank with no real money, is always there.
connectors:
  shop:
    type: http # or mcp, or executor
    url: http://127.0.0.1:4100/api # https, unless it is on this machine
    timeoutSeconds: 10 # after this, the outcome is unknown
    # headers:
    #   Authorization: Bearer ${secrets.SHOP_KEY} # from the variable PROCURA_SECRET_SHOP_KEY

# What agents can propose, besides standard operations such as payments.send.
operations:
  orders.refund:
    title: Refund an order
    description: Returns money to the card that paid for an order.
    class: emit # read changes nothing, effect has an inverse, emit cannot be undone
    connector: shop
    params: # text, integer, boolean, day, choice, money, account or payee
      order: { type: text, maxLength: 40 }
      amount: { type: money }
      cause: { type: choice, values: [damaged, late, goodwill] }
    exposure: { amount: amount } # the parameter that limits count
    businessKey: [order] # a second refund of one order waits for a person
    http:
      method: POST
      path: /orders/${params.order}/refunds
      body:
        id: ${intent.id}
        cents: ${params.amount.minor}
        cause: ${params.cause}
      executed: [201]
      failed: [404, 422] # definite refusals; any other answer leaves the outcome unknown
      lookup: # how to find out afterwards
        path: /refunds/${intent.id}
        executed: [200]

# Without an `iban`, an account or a payee gets a number at a bank that does not exist.
accounts:
  petty-cash: { name: Petty cash, balance: 5000.00 EUR }
payees:
  corner-shop: { name: Example Corner Shop, groups: [sundries] }

# Each gets a file, with its key, in agents/ in the data folder.
agents:
  support: { name: Support assistant }
  petty-cash:
    name: Petty cash
    depth: 1 # how many levels of sub-agent it may make

# Beyond `unattended` an action waits for a person. Beyond `limits` it is denied.
# A list that is left out allows nothing; the word `any` allows everything.
grants:
  support:
    orders.refund:
      choices: { cause: [damaged, late] }
      limits: [{ each: 500.00 EUR }]
      unattended:
        - each: 25.00 EUR
          windows: [{ seconds: 86400, total: 200.00 EUR }]
  petty-cash:
    payments.send:
      accounts: [petty-cash]
      payeeGroups: [sundries]
      countries: any
      limits: [{ each: 500.00 EUR }]
      unattended:
        - each: 100.00 EUR
          windows: [{ seconds: 3600, count: 10 }]

# Cedar. Without `rules`, whatever a grant allows is permitted.
# Cleo, Dev and Eva are in the group `approvers`; Cleo and Dev are also in `treasury`.
rules: |
  @id("within-grant")
  permit (principal, action, resource);

  @id("large-refund")
  @reason("Refunds above 300.00 EUR need two people")
  @hold("approvers:2")
  forbid (principal, action == Action::"orders.refund", resource)
  when { context.inEuros > 30000 };
