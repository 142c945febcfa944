import { z } from "zod";
import type { Route } from "../route";

const answer = z.object({ status: z.literal("ok") });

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
    docs: { id: "ready", summary: "Every realm can reach its database", answer },
    auth: "none",
    async handle(_call, gateways) {
      // A read goes through the sequencer to the database, and throws if either is in trouble.
      await Promise.all(gateways.map((gateway) => gateway.read(() => undefined)));
      return { status: "ok" };
    },
  },
];
