import { z } from "zod";
import { defineChange } from "../change";
import { checkServiceSchema } from "./check-service";

export const setPayeeChecks = defineChange({
  schema: z.strictObject({ kind: z.literal("checks.set"), service: checkServiceSchema.optional() }),
  type: "checks.set",
  targets: () => ["checks"],
  check: () => undefined,
  apply: (state, { service }) => void (state.checkService = service),
});
