import { z } from "zod";
import { digestSchema } from "../catalogue/names";
import { defineChange, missing } from "../change";

const targets = () => ["directory"];

/** Lets a company's directory, which proves itself with a bearer token, take authority away from people. */
export const setDirectory = defineChange({
  since: 2,
  schema: z.strictObject({ kind: z.literal("directory.set"), tokenDigest: digestSchema }),
  type: "directory.set",
  targets,
  check: () => undefined,
  apply: (state, { tokenDigest }) => void (state.directory = { tokenDigest }),
});

/** It takes two admins, or one who is about to leave could keep their authority. */
export const removeDirectory = defineChange({
  since: 2,
  schema: z.strictObject({ kind: z.literal("directory.remove") }),
  type: "directory.removed",
  targets,
  check: ({ directory }) => (directory ? undefined : missing("directory")),
  apply: (state) => void (state.directory = undefined),
});
