import { z } from "zod";
import { idSchema, labelSchema, operationNameSchema } from "../../kernel/catalogue/names";
import { chainTo, type Grant } from "../../kernel/grants/grant";
import { hasEnded } from "../../kernel/grants/new-link";
import { permissionSchema, termsSchema, type Permission } from "../../kernel/grants/terms";
import type { RealmState } from "../../kernel/state";
import { momentSchema, writeMoment } from "./moment";
import { fillPermission, writePermission } from "./permissions";
import { isFields, named, type Fields, type Realm } from "./section";

// Under a grant's heading, a name with a dot is an operation, and any other is about the grant itself.

const aboutSchema = z.strictObject({
  /** By default, the heading is the agent's id. */
  agent: idSchema.optional(),
  /** The heading of the grant that this one narrows. */
  parent: idSchema.optional(),
  label: labelSchema.optional(),
  notBefore: momentSchema.optional(),
  expires: momentSchema.optional(),
  /** In place of `expires`: it lasts to the end of this day, in the realm's time zone. */
  lastDay: z.iso.date("Give a day, as in 2027-12-31").optional(),
  depth: termsSchema.shape.depth.optional(),
  plansOnly: termsSchema.shape.plansOnly,
});

export type GrantEntry = z.infer<typeof aboutSchema> & { permissions: Permission[] };

const isAbout = (name: string) => Object.hasOwn(aboutSchema.shape, name);

function fill(given: Fields): Fields {
  const filled = Object.entries(given).map(([name, value]) => [
    name,
    !isAbout(name) && isFields(value ?? {}) ? fillPermission((value ?? {}) as Fields, name) : value,
  ]);
  return Object.fromEntries(filled);
}

const entrySchema = z
  .preprocess((given, context) => {
    const stray = Object.keys(isFields(given) ? given : {}).find(
      (name) => !isAbout(name) && !operationNameSchema.safeParse(name).success,
    );
    const message = `Give an operation, as in payments.send, or one of ${Object.keys(aboutSchema.shape).join(", ")}`;
    if (stray) context.addIssue({ code: "custom", path: [stray], message });
    return given;
  }, aboutSchema.catchall(permissionSchema))
  .transform((given) => {
    const entries = Object.entries(given);
    const permissions = entries.flatMap(([name, permission]) => (isAbout(name) ? [] : permission));
    return { ...Object.fromEntries(entries.filter(([name]) => isAbout(name))), permissions } as GrantEntry;
  });

export const grantEntriesSchema = named(idSchema, entrySchema, fill);

/** The unrevoked grants that the file answers for: those of which admins signed every link, tasks aside. Parents come first. */
export const filedGrants = (state: RealmState): Grant[] =>
  [...state.grants.values()].filter((grant) =>
    chainTo(state.grants, grant).every(
      ({ issuers, revokedAt, terms }) => issuers.length > 0 && !terms.task && revokedAt === undefined,
    ),
  );

export function writeGrants({ state, time }: Realm): Fields {
  const headings = new Map<string, string>();
  const entries = new Map<string, Fields>();
  for (const { id, agent, parent, terms } of filedGrants(state).filter(
    (one) => !hasEnded(state, one, time),
  )) {
    let heading = agent;
    for (let count = 2; entries.has(heading) || (heading !== agent && state.agents.has(heading)); count++)
      heading = `${agent.slice(0, 58)}-${count}`;
    headings.set(id, heading);
    const { permissions, notBefore, expires, ...rest } = terms;
    entries.set(heading, {
      agent: heading === agent ? undefined : agent,
      parent: parent && headings.get(parent),
      ...rest,
      notBefore: writeMoment(notBefore),
      expires: writeMoment(expires),
      ...Object.fromEntries(permissions.map((one) => [one.operation, writePermission(one)])),
    });
  }
  return Object.fromEntries(entries);
}
