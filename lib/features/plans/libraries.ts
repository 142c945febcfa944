import { z } from "zod";
import { checkRole, readAs, type PersonCaller } from "../../engine/caller";
import type { Gateway } from "../../engine/gateway";
import { printModule } from "../../formats/plans/print";
import { idSchema } from "../../kernel/catalogue/names";
import { canonical } from "../../kernel/crypto/canonical";
import { formatDiagnostic, isRefused } from "../../kernel/plans/language/diagnostics";
import { isRefusal, parseWith, refuse, type Refusal } from "../../kernel/refusal";
import { ROLES } from "../../kernel/state";
import { draftChange, type Draft } from "../changes/drafts";

const librarySchema = z.object({ name: idSchema, source: z.string(), replaces: z.int().optional() });

export function listLibraries(gateway: Gateway, caller: PersonCaller) {
  return readAs(gateway, caller, ROLES, (state) =>
    [...state.libraries].map(([name, versions]) => ({
      name,
      version: versions.length,
      digest: versions.at(-1)!.digest,
      code: printModule(versions.at(-1)!.module),
      replaces: state.versions.get(`library ${name}`),
    })),
  );
}

/** Lowers a library's source into a change for two admins to sign. */
export async function draftLibrary(
  gateway: Gateway,
  caller: PersonCaller,
  input: unknown,
): Promise<Draft | Refusal> {
  const library = (await checkRole(gateway, caller, ["admin"])) ?? parseWith(librarySchema, input);
  if (isRefusal(library)) return library;
  const { name, source, replaces } = library;
  const lowered = await gateway.parser.lower("library", source, `person ${caller.person}`);
  if (isRefusal(lowered)) return lowered;
  if (isRefused(lowered))
    return refuse(
      "invalid",
      "invalid_library",
      `Line ${formatDiagnostic(lowered.diagnostics[0]!)}`,
      "source",
    );
  return draftChange(
    gateway,
    caller,
    { kind: "library.publish", name, form: canonical(lowered) },
    { replaces },
  );
}
