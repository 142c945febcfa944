import type { Gateway } from "../../engine/gateway";
import { personNames } from "../people/names";
import type { ApprovalRequestView } from "./approval-request-view";
import type { AuthorityView } from "./authority-view";
import type { Happening } from "./timeline";

/** The names of the people who appear in a dossier, by id. */
export async function namesIn(
  gateway: Gateway,
  { agent, chain, approvalRequest }: AuthorityView & { approvalRequest: ApprovalRequestView | undefined },
  timeline: Happening[],
  others: string[] = [],
): Promise<Record<string, string>> {
  const nameOf = await personNames(gateway);
  const people = [
    agent.owner,
    approvalRequest?.covering,
    ...chain.flatMap(({ issuers }) => issuers),
    ...timeline.flatMap(({ person, covering }) => [person, covering]),
    ...others,
  ];
  return Object.fromEntries(people.flatMap((id) => (id === undefined ? [] : [[id, nameOf(id)]])));
}
