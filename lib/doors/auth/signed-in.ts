import { getServerSession } from "next-auth";
import { headers } from "next/headers";
import { redirect } from "next/navigation";
import { cache } from "react";
import { checkRole, type PersonCaller } from "../../engine/caller";
import type { Gateway } from "../../engine/gateway";
import type { Role } from "../../kernel/state";
import { currentHost, gatewayOf } from "../server/host";
import { PATH_HEADER } from "../server/request-headers";
import { authOptions } from "./auth-options";

export interface SignedIn {
  gateway: Gateway;
  caller: PersonCaller;
}

const currentCaller = cache(async () => (await getServerSession(authOptions(currentHost())))?.caller);

/**
 * How every page, route and server action of the console begins: it gives the caller and their own realm's
 * gateway. Anybody who is signed out, or has none of the roles, is sent elsewhere. No roles means anyone.
 */
export async function signedIn(...roles: Role[]): Promise<SignedIn> {
  const address = new URL(`http://console${(await headers()).get(PATH_HEADER)}`);
  const caller = await currentCaller();
  if (!caller) {
    address.searchParams.delete("_rsc");
    const next = address.pathname + address.search;
    redirect(next === "/" ? "/sign-in" : `/sign-in?${new URLSearchParams({ next })}`);
  }
  const gateway = gatewayOf(currentHost(), caller.realm)!;
  if (roles.length > 0 && (await checkRole(gateway, caller, roles))) {
    if (address.pathname !== "/") redirect("/no-access");
    // Everybody arrives at the home page, so it passes on those whom it is not for.
    redirect((await checkRole(gateway, caller, ["approver"])) ? "/changes" : "/queue");
  }
  return { gateway, caller };
}
