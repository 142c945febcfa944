import { refuse, type Refusal } from "../refusal";
import type { RealmState } from "../state";
import { checkLifetime } from "./request";

/** The door has checked the signature; this checks that its key and its time still hold. */
export function checkSigner(
  state: RealmState,
  agent: string,
  source: { kid: string; iat: number; exp: number },
  time: number,
): Refusal | undefined {
  if (state.agents.get(agent)?.kid !== source.kid) {
    return refuse(
      "unauthenticated",
      "bad_signature",
      "The request is not signed by the enrolled key of its iss",
    );
  }
  return checkLifetime(source, time);
}
