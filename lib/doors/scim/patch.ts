import SCIMMY from "scimmy";
import { z } from "zod";
import { isRefusal, parseWith, type Refusal } from "../../kernel/refusal";

const patchSchema = z.object({
  Operations: z
    .array(
      z.object({ op: z.string().toLowerCase(), path: z.string().optional(), value: z.unknown().optional() }),
    )
    .min(1)
    .max(1000),
});

type Operation = z.infer<typeof patchSchema>["Operations"][number];

const CORE_SCHEMA = /^urn:ietf:params:scim:schemas:core:2\.0:(User|Group):/i;
const KEPT = /^(userName|externalId|displayName|active|emails|name(\.\w+)?|members(\[.*\])?)$/i;
const WORK_ADDRESS = /^emails\[(type eq "work"|primary eq "?true"?)\]\.value$/i;

/** Okta, and Entra ID when it is told to be compliant, give no path and name the attributes in the value. */
const withPaths = (operation: Operation): Operation[] =>
  operation.path === undefined && operation.value instanceof Object
    ? Object.entries(operation.value).map(([path, value]) => ({ op: operation.op, path, value }))
    : [operation];

function plain({ op, path: given, value }: Operation): Operation[] {
  const path = given?.replace(CORE_SCHEMA, "");
  if (path === undefined) return [{ op, value }];
  // Entra ID adds to an entry of the list whether or not there is one.
  if (WORK_ADDRESS.test(path))
    return op === "remove"
      ? [{ op, path: "emails" }]
      : [{ op: "replace", path: "emails", value: [{ value }] }];
  // It also writes "True" and "False".
  if (path.toLowerCase() === "active")
    return [{ op, path, value: z.stringbool().safeParse(value).data ?? value }];
  // An attribute that is not kept must not stop a deactivation in the same request.
  if (!KEPT.test(path)) return [];
  if (path.toLowerCase() !== "members" || value === undefined || value === null) return [{ op, path, value }];
  // A member is removed only if all that is said of it matches, and both send more than its id.
  const members = [value].flat().map((member) => ({ value: (member as { value?: unknown } | null)?.value }));
  return members.length === 0 && op !== "replace" ? [] : [{ op, path, value: members }];
}

/** The resource as a PATCH request leaves it (RFC 7644 section 3.5.2). */
export async function patched(
  resource: SCIMMY.Types.Schema,
  body: unknown,
): Promise<{ value: unknown } | Refusal> {
  const request = parseWith(patchSchema, body);
  if (isRefusal(request)) return request;
  const Operations = request.Operations.flatMap(withPaths).flatMap(plain);
  if (Operations.length === 0) return { value: resource };
  const { PatchOp } = SCIMMY.Messages;
  const message = { schemas: [PatchOp.id], Operations } as ConstructorParameters<typeof PatchOp>[0];
  return { value: (await new PatchOp(message).apply(resource)) ?? resource };
}
