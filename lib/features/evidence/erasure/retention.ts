import { z } from "zod";
import { checkRole, readAs, type PersonCaller } from "../../../engine/caller";
import type { Gateway } from "../../../engine/gateway";
import { dataSubjectSchema, type DataSubject } from "../../../kernel/evidence/state";
import { hasRole } from "../../../kernel/lookup";
import { isRefusal, parseWith, refuse, type Refusal } from "../../../kernel/refusal";
import { draftChange, type Draft } from "../../changes/drafts";
import { findSubjectId } from "../find-ids";
import { READERS } from "../readers";
import { mentionsOf } from "./mentions";
import { splitEach } from "./split-statements";
import { sweptErasures } from "./sweep";

const requestSchema = z.object({
  kind: z.enum(["hold.place", "attachments.erase"]),
  /** Its `id` may also be a name, or the start of an id. */
  subject: dataSubjectSchema.extend({ id: z.string().min(1).max(200) }),
  /** Whether an erasure takes the attachments of others that name the subject. */
  shared: z.boolean().default(true),
});

/** An intent with a payee has no data of its own, so erasing it would do nothing. */
async function checkOwnsData({ store: { db } }: Gateway, id: string): Promise<Refusal | undefined> {
  const { payee } = (await db.intent.findUnique({ where: { id } })) ?? {};
  return payee
    ? refuse(
        "invalid",
        "payees_data",
        `This intent’s data is its payee’s. Name the payee ${payee}`,
        "subject.id",
      )
    : undefined;
}

/** What else goes with the subject's own data. No statement line of anybody else is among it. */
async function sharedWith(gateway: Gateway, subject: DataSubject) {
  const { size } = gateway.peek();
  const earlier = await mentionsOf(gateway, subject, 0);
  if (isRefusal(earlier)) return earlier;
  const wholes = earlier.filter(({ isOfManyLines }) => isOfManyLines).map(({ index }) => index);
  const later = (await splitEach(gateway, wholes)) ?? (await mentionsOf(gateway, subject, size));
  if (isRefusal(later)) return later;
  const all = [...earlier, ...later];
  return {
    shared: [...new Set(all.map(({ index }) => index))],
    pieces: [...new Set(all.map(({ digest }) => digest))],
  };
}

/** A legal hold, or an erasure. */
export async function draftRetention(
  gateway: Gateway,
  caller: PersonCaller,
  input: unknown,
): Promise<Draft | Refusal> {
  const request = (await checkRole(gateway, caller, ["admin"])) ?? parseWith(requestSchema, input);
  if (isRefusal(request)) return request;
  const { kind } = request;
  const id = await findSubjectId(gateway, request.subject.of, request.subject.id);
  if (isRefusal(id)) return id;
  const subject = { ...request.subject, id };
  if (kind === "hold.place") return draftChange(gateway, caller, { kind, subject });
  const payees = subject.of === "intent" && (await checkOwnsData(gateway, id));
  if (payees) return payees;

  const before = await gateway.read(({ evidence, size }) =>
    Math.max(1, evidence.witnessing.quorum > 0 ? evidence.witnessedSize : size),
  );
  // Drafted first without them, so that a refusal comes before the whole log is searched.
  const own = await draftChange(gateway, caller, { kind, subject, before, pieces: [] });
  // The request of a batch or plan can hold what a legal hold keeps, so that is looked for in any case.
  if (isRefusal(own) || (!request.shared && subject.of !== "intent")) return own;
  const others = await sharedWith(gateway, subject);
  if (isRefusal(others)) return others;
  return request.shared ? draftChange(gateway, caller, { kind, subject, before, ...others }) : own;
}

export async function readRetention(gateway: Gateway, caller: PersonCaller) {
  const found = await readAs(gateway, caller, READERS, ({ evidence }, person) => ({
    mayEdit: hasRole(person, "admin"),
    holds: [...evidence.legalHolds.values()],
    erasures: evidence.erasures.map(({ subject, time, index }) => ({ subject, time, index })).reverse(),
  }));
  if (isRefusal(found)) return found;
  const swept = await sweptErasures(gateway);
  return {
    ...found,
    erasures: found.erasures.map((erasure) => ({ ...erasure, done: swept.has(erasure.index) })),
  };
}
