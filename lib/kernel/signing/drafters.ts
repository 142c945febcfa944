import { z } from "zod";
import { idSchema, labelSchema } from "../catalogue/names";
import { defineChange, missing, taken } from "../change";
import { publicKeySchema } from "../crypto/public-key";
import { thumbprint } from "../crypto/thumbprint";

/** A key, such as a build pipeline's, that can put a change before the admins and do nothing else. */
export const drafterSchema = z.strictObject({ id: idSchema, name: labelSchema, key: publicKeySchema });

const targets = ({ id }: { id: string }) => [`drafter ${id}`];

export const setDrafter = defineChange({
  since: 2,
  schema: drafterSchema.extend({ kind: z.literal("drafter.set") }),
  type: "drafter.set",
  targets,
  check({ drafters, agents }, { id, key }, { crypto }) {
    const kid = thumbprint(crypto, key);
    const holders = [...agents.values(), ...[...drafters.values()].filter((other) => other.id !== id)];
    return holders.some((holder) => holder.kid === kid) ? taken("This key", "key") : undefined;
  },
  apply: (state, { id, name, key }, { crypto }) =>
    void state.drafters.set(id, { id, name, key, kid: thumbprint(crypto, key) }),
});

export const removeDrafter = defineChange({
  since: 2,
  schema: z.strictObject({ kind: z.literal("drafter.remove"), id: idSchema }),
  type: "drafter.removed",
  alone: true,
  targets,
  check: ({ drafters }, { id }) => (drafters.has(id) ? undefined : missing(`drafting key ${id}`)),
  apply: ({ drafters }, { id }) => void drafters.delete(id),
});
