import { profileIn } from "../../formats/entries/profile-schemas";
import { asPersonId, onBehalfClaimSchema } from "../../kernel/approvals/on-behalf";
import { foldText } from "../../kernel/catalogue/sealed-action";
import { isRefusal, parseWith, type Refusal } from "../../kernel/refusal";
import type { AgentRequest } from "./agent-request";

/**
 * The people on whose behalf a request says that it is made. The claim only ever takes approvers away, so it
 * counts for everybody whom it could mean.
 */
export async function requestersOf({
  gateway,
  claims,
}: AgentRequest): Promise<string[] | undefined | Refusal> {
  if (!Object.hasOwn(claims as object, "onBehalfOf")) return undefined;
  const parsed = parseWith(onBehalfClaimSchema, claims, "invalid_envelope");
  if (isRefusal(parsed)) return parsed;
  const claim = parsed.onBehalfOf!;
  const addresses = new Set(claim.toLowerCase().split(/[\s<>(),:;]+/));
  const named = foldText(claim);
  const people = await gateway.read((state) =>
    state.rules < 2 ? [] : Array.from(state.people.values(), ({ id, profile }) => ({ id, profile })),
  );
  const fitting = await Promise.all(
    people.map(async ({ id, profile }) => {
      if (id === asPersonId(claim)) return [id];
      const content = await gateway.profile(profile);
      if (content === undefined) return [];
      const { name, email } = profileIn<"person">(content);
      return foldText(name) === named || (email && addresses.has(email.toLowerCase())) ? [id] : [];
    }),
  );
  return fitting.flat().length > 0 ? fitting.flat() : undefined;
}
