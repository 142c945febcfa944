import type { Context } from "../command";
import type { EnrolledKey } from "../crypto/public-key";
import { isRefusal, type Refusal } from "../refusal";
import type { RealmState } from "../state";
import { authenticate, signedAsDryRun, type Authenticated } from "./request";

/** Authenticates a signed request that an entry acts on, which a dry run can therefore never be. */
export function authenticateLogged<H extends EnrolledKey>(
  state: RealmState,
  signers: ReadonlyMap<string, H>,
  compact: string,
  typ: string,
  { crypto, time }: Pick<Context, "crypto" | "time">,
): Authenticated<H> | Refusal {
  const request = authenticate(crypto, compact, typ, (origin) =>
    origin === state.identity!.origin ? { signers, time } : undefined,
  );
  // Version 1 ignored the claim.
  return !isRefusal(request) && request.isDryRun && state.rules >= 2 ? signedAsDryRun : request;
}
