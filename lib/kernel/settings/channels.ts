import { z } from "zod";
import { idSchema } from "../catalogue/names";
import { defineChange, missing } from "../change";

// A channel bears on no authority, so the kernel only has two admins sign it. Notifications say what it holds.

export const setChannel = defineChange({
  schema: z.strictObject({ kind: z.literal("channel.set"), channel: z.looseObject({ id: idSchema }) }),
  type: "channel.set",
  targets: ({ channel }) => [`channel ${channel.id}`],
  check: () => undefined,
  apply: ({ channels }, { channel }) => void channels.set(channel.id, channel),
});

/** It takes two, since one admin alone could otherwise silence the alerts about their own doings. */
export const removeChannel = defineChange({
  schema: z.strictObject({ kind: z.literal("channel.remove"), id: idSchema }),
  type: "channel.removed",
  targets: ({ id }) => [`channel ${id}`],
  check: ({ channels }, { id }) => (channels.has(id) ? undefined : missing(`channel ${id}`)),
  apply: ({ channels }, { id }) => void channels.delete(id),
});
