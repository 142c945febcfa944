import { z } from "zod";
import { defineChange } from "../change";
import { checkServiceSchema } from "./check-service";

export const setPayeeChecks = defineChange({
  schema: z.strictObject({
    kind: z.literal("checks.set"),
    service: checkServiceSchema.optional(),
    /** The signers vouch that whoever is paid is screened outside Procura. */
    screenedElsewhere: z.literal(true).optional(),
  }),
  type: "checks.set",
  targets: () => ["checks"],
  check: () => undefined,
  apply(state, { service, screenedElsewhere = false }) {
    state.checkService = service;
    state.screenedElsewhere = screenedElsewhere;
  },
});
