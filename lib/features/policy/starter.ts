/** The rules that a new realm starts with. They name no operation, so they suit any catalogue. */
export const STARTER_POLICY = `// Grants say what each agent may do. These rules add caution to every grant.

@id("within-grant")
@reason("The action lies within the agent's grant.")
permit (principal, action, resource);

@id("sanctions")
@reason("The payee matched a sanctions list.")
forbid (principal, action, resource)
when { context has payee && context.payee.screening == "hit" };

@id("name-mismatch")
@reason("The payee's bank says that the account is not held in exactly this name.")
@hold("approvers:1")
forbid (principal, action, resource)
when { context has payee && ["close_match", "no_match"].contains(context.payee.nameCheck) };

@id("changed-details")
@reason("The payee's bank details changed in the last 14 days.")
@hold("approvers:1")
forbid (principal, action, resource)
when { context has payee && context.payee.detailsChanged && context.payee.detailsAgeDays < 14 };

@id("first-payment")
@reason("This is a first payment to this payee, worth more than 1,000.00 EUR.")
@hold("approvers:1")
forbid (principal, action, resource)
when { context has payee && context.payee.payments == 0 && context.inEuros > 100000 };

@id("large-amount")
@reason("An amount worth more than 100,000.00 EUR needs two approvers.")
@hold("approvers:2")
forbid (principal, action, resource)
when { context.inEuros > 10000000 };

@id("high-risk")
@reason("The risk score is 70 or more.")
@hold("approvers:1")
forbid (principal, action, resource)
when { context.risk >= 70 };

@id("probation")
@reason("The agent's model version is new or undeclared, and on probation.")
@hold("approvers:1")
forbid (principal, action, resource)
when { context.probation && context.class != "read" };

@id("outside-text")
@reason("An argument was derived from text that came from outside.")
@flag
forbid (principal, action, resource)
when { context.origins.contains("external") && context.class != "read" };
`;
