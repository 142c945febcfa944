import { readEntriesAt } from "../../adapters/store/entries";
import { answerIn } from "../../formats/entries/plan-journal";
import { resumeRun } from "../../formats/plans/run/run";
import type { Entry } from "../../kernel/all-commands";
import type { Contents } from "../../kernel/crypto/attachment";
import { readmit } from "../../kernel/plans/admission";
import type { AdmittedPlan } from "../../kernel/plans/language/admit";
import { isRefused } from "../../kernel/plans/language/diagnostics";
import { readForm } from "../../kernel/plans/language/form-schema";
import { onDay, readInputs } from "../../kernel/plans/language/inputs";
import type { OpenPlan } from "../../kernel/plans/open-plan";
import { requestIn } from "../../kernel/plans/request";
import { isRefusal } from "../../kernel/refusal";
import type { Gateway } from "../gateway";

export type Resumed = ReturnType<typeof resumeRun> & { admitted: AdmittedPlan };

/** The stored contents that still match their digests. A row edited in the database is as good as missing. */
export function intact({ crypto }: Gateway, contents: Contents = {}): Contents {
  return Object.fromEntries(
    Object.entries(contents).filter(([digest, content]) => crypto.digest(content) === digest),
  );
}

/** Brings a run to where its journal ends, from the log alone. A string says why it can never go on. */
export async function replay(gateway: Gateway, plan: OpenPlan): Promise<Resumed | string> {
  const [first, ...steps] = await readEntriesAt(gateway.store.db, gateway.id, [plan.index, ...plan.journal]);
  const form = readForm(intact(gateway, first?.objects)[plan.submission.form]);
  const request = intact(gateway, first?.attachments)[plan.submission.request.envelope];
  const journal = steps.flatMap(
    ({ leaf, attachments }) =>
      answerIn(JSON.parse(leaf) as Entry<"plan.answer">, intact(gateway, attachments)) ?? [],
  );
  if (isRefusal(form) || request === undefined || journal.length < plan.journal.length)
    return "journal_damaged";

  const admitted = readmit(gateway.peek(), plan, form);
  if (!admitted.admitted) return "no_longer_admitted";
  const inputs = readInputs(admitted.proof, requestIn(request).inputs);
  if (isRefused(inputs)) return "no_longer_admitted";
  return { admitted, ...resumeRun(admitted, onDay(inputs, plan.submission.today), journal) };
}
