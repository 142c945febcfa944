import type { Gateway } from "../../engine/gateway";
import { authorityHeld, mayDisclose, surfaceIn } from "../../kernel/plans/admission";
import { admit, type Proof } from "../../kernel/plans/language/admit";
import { isRefused, type Diagnostic } from "../../kernel/plans/language/diagnostics";
import type { Surface } from "../../kernel/plans/language/surface";
import { isRefusal, refuse, type Refusal } from "../../kernel/refusal";
import { explain } from "../intents/explain";
import { declarationsFor } from "./declarations";
import { withFittingLimit } from "./fitting-limit";
import { guideFor } from "./guide";

/** An agent, and which of its grants is meant. That can be left out when it holds only one valid grant. */
export interface Holder {
  agent: string;
  grant?: string | undefined;
}

export interface PlanCheck {
  admitted: boolean;
  exposure: Proof["exposure"];
  diagnostics: Diagnostic[];
  proof?: Proof;
}

function surfaceOfHolder(gateway: Gateway, { agent, grant }: Holder): Promise<Surface | Refusal> {
  return gateway.read((state, time) => {
    if (!state.agents.has(agent)) return refuse("absent", "not_found", "There is no such agent", "agent");
    const ids = grant
      ? [grant]
      : [...state.grants.values()].filter((held) => held.agent === agent).map(({ id }) => id);
    const holdings = ids.map((id) => authorityHeld(state, { agent, grant: id }, time));
    const [authority, another] = holdings.filter((each) => "chain" in each);
    if (another)
      return refuse("invalid", "grant_needed", "The agent holds several grants. Say which one", "grant");
    if (authority) return surfaceIn(state, authority.chain, mayDisclose(state, gateway));
    const { code, message } = explain(
      holdings.findLast((each) => "code" in each) ?? { code: "grant_unknown" },
      () => undefined,
    );
    return refuse("forbidden", code, message, "grant");
  });
}

/** What an author needs in order to write a plan under this grant. */
export async function planSurface(gateway: Gateway, holder: Holder) {
  const surface = await surfaceOfHolder(gateway, holder);
  return isRefusal(surface) ? surface : { guide: guideFor(surface), declarations: declarationsFor(surface) };
}

/** What admission would say. Nothing is logged and nothing runs, so inputs are not needed. */
export async function checkPlan(
  gateway: Gateway,
  holder: Holder,
  source: string,
): Promise<PlanCheck | Refusal> {
  const surface = await surfaceOfHolder(gateway, holder);
  if (isRefusal(surface)) return surface;
  const lowered = await gateway.parser.lower("plan", source, gateway.peek().agents.get(holder.agent)!.root);
  if (isRefusal(lowered)) return lowered;
  if (isRefused(lowered)) return { admitted: false, exposure: {}, diagnostics: lowered.diagnostics };
  const result = admit(lowered, surface);
  if (!result.admitted)
    return {
      admitted: false,
      exposure: {},
      diagnostics: withFittingLimit(lowered, surface, result.diagnostics),
    };
  return { admitted: true, exposure: result.proof.exposure, diagnostics: [], proof: result.proof };
}
