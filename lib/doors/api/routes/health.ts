import { z } from "zod";
import { whyNotReady } from "../../../engine/readiness";
import { haltOf } from "../../../kernel/evidence/halt";
import type { Route } from "../route";

const answer = z.object({ status: z.literal("ok") });

const readiness = z.object({
  status: z.enum(["ok", "halted"]),
  halted: z.array(z.object({ realm: z.string(), code: z.string() })).optional(),
});

export const healthRoutes: Route[] = [
  {
    method: "GET",
    path: "/healthz",
    docs: { id: "health", summary: "The process is up", answer },
    auth: "none",
    handle: async () => ({ status: "ok" }),
  },
  {
    method: "GET",
    path: "/readyz",
    docs: { id: "ready", summary: "This server can decide for every realm", answer: readiness },
    auth: "none",
    async handle(_call, gateways) {
      const fault = (await Promise.all(gateways.map(whyNotReady))).find(Boolean);
      if (fault) return fault;
      const halts = await Promise.all(
        gateways.map((gateway) =>
          gateway.read((state, time) => haltOf(state, time) ?? gateway.realmClock.fault()),
        ),
      );
      // A halt that is in the log holds on every replica, and admins need the console to end it. A server
      // that waits for a caller to confirm the time must be sent one.
      const halted = gateways.flatMap(({ id }, position) =>
        halts[position] ? { realm: id, code: halts[position].code } : [],
      );
      return halted.length > 0 ? { status: "halted", halted } : { status: "ok" };
    },
  },
];
