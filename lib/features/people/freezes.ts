import { readAs, type PersonCaller } from "../../engine/caller";
import type { Gateway } from "../../engine/gateway";
import { scopeOfKey } from "../../kernel/stops/freezes";

/** Everybody may know what is frozen, since it explains why nothing moves. */
export function listFreezes(gateway: Gateway, caller: PersonCaller) {
  return readAs(gateway, caller, "anyone", ({ freezes }) =>
    [...freezes].map(([key, freeze]) => ({ key, scope: scopeOfKey(key), ...freeze })),
  );
}
