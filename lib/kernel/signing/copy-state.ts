import type { RealmState } from "../state";

function copyEach<T>(map: Map<string, T>, copy: (value: T) => T): Map<string, T> {
  const copies = new Map<string, T>();
  for (const [key, value] of map) copies.set(key, copy(value));
  return copies;
}

const fieldsOf = <T extends object>(value: T): T => ({ ...value });

/**
 * A copy on which a change can be made. A change sets fields of intents, plans, grants and payees but edits nothing inside
 * those, so the thousands of them are copied one level deep, which is many times quicker.
 */
export function copyForChange(state: RealmState): RealmState {
  const { intents, plans, grants, payees, payeesByAccount, versions, approvedAmounts, ...rest } = state;
  return {
    ...structuredClone(rest),
    intents: copyEach(intents, fieldsOf),
    plans: copyEach(plans, fieldsOf),
    // Payments go on changing the meters of the original.
    grants: copyEach(grants, (grant) => ({
      ...grant,
      meters: copyEach(grant.meters, (meter) => structuredClone(meter)),
    })),
    payees: copyEach(payees, fieldsOf),
    payeesByAccount: copyEach(payeesByAccount, (ids) => [...ids]),
    versions: new Map(versions),
    approvedAmounts: copyEach(approvedAmounts, (amounts) => [...amounts]),
  };
}
