import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { endpointFromEnvironment } from "../../adapters/models/chat-model";
import { judgeByChecklist } from "../../features/oversight/checklist";
import { modelJudge } from "../../features/oversight/reviewer/model-judge";
import { review, type Judge } from "../../features/oversight/reviewer/review";
import { readText } from "../../features/policy/files";
import { idSchema } from "../../kernel/catalogue/names";
import { orThrow, parseWith } from "../../kernel/refusal";
import { fileSchema, readWith } from "../../sdk/files";
import { generateKey, publicKeyOf } from "../../sdk/keys";

const reviewerFileSchema = fileSchema.extend({ reviewer: idSchema });

/** Makes a reviewer's key where it will run, and prints the half that admins enrol. */
export async function initReviewer(
  path: string,
  { id, url, aud }: { id: string; url: string; aud: string },
): Promise<void> {
  if (existsSync(path))
    throw new Error(`${path} already exists. Choose another name, so that its key is not lost`);
  const file = orThrow(parseWith(reviewerFileSchema, { url, aud, reviewer: id, key: await generateKey() }));
  writeFileSync(path, `${JSON.stringify(file, null, 2)}\n`, { mode: 0o600, flag: "wx", flush: true });
  console.log(JSON.stringify(publicKeyOf(file.key)));
}

interface RunOptions {
  checklist?: boolean;
  guidance?: string;
  concurrency: number;
}

function judgeFor({ checklist, guidance }: RunOptions): Judge {
  if (checklist) return judgeByChecklist;
  const endpoint = orThrow(endpointFromEnvironment());
  if (!endpoint)
    throw new Error("Set PROCURA_MODEL_URL and PROCURA_MODEL, or add --checklist to review without a model");
  return modelJudge(endpoint, guidance && orThrow(readText(guidance, readFileSync(guidance))));
}

/** Prints one line of JSON for each verdict. The first signal lets verdicts that are under way finish. */
export async function runReviewer(path: string, options: RunOptions): Promise<void> {
  const file = await readWith(reviewerFileSchema, "a reviewer", path);
  const judge = judgeFor(options);
  const stopping = new AbortController();
  for (const signal of ["SIGINT", "SIGTERM"]) process.once(signal, () => stopping.abort());
  console.error(`Reviewing as ${file.reviewer} at ${file.url}`);
  await review(file, judge, {
    signal: stopping.signal,
    concurrency: options.concurrency,
    onVerdict: (id, judgement) => console.log(JSON.stringify({ id, ...judgement })),
    onError: ({ message }) => console.error(`procura: ${message}. Trying again`),
  });
}
