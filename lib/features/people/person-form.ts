import { z } from "zod";
import { PROFILE_SCHEMAS } from "../../formats/entries/profile-schemas";
import { newPersonSchema } from "../../kernel/people/changes";

/** A person as somebody types them in, before their name and address are moved to an attachment. */
export const personFormSchema = z.object({
  ...PROFILE_SCHEMAS.person.shape,
  ...newPersonSchema.pick({ id: true, roles: true, groups: true }).shape,
});
