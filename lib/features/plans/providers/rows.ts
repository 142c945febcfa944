import type { Json } from "../../../kernel/plans/language/values";
import { isRefusal, type Refusal } from "../../../kernel/refusal";
import type { Provider, Reading } from "./provider";

/** Asks for one row more than the plan did, to learn whether there are more. Version 1 plans are not told. */
export async function readRows(
  provider: Provider,
  args: { limit: number },
  reading: Reading,
  rules: number,
): Promise<Json | Refusal> {
  const answer = await provider({ ...args, limit: args.limit + 1 } as never, reading);
  if (isRefusal(answer)) return answer;
  const found = Array.isArray(answer) ? answer : (answer as { cutShort: Json[] }).cutShort;
  const rows = found.slice(0, args.limit);
  const isWhole = found === answer && found.length === rows.length;
  return isWhole || rules < 2 ? rows : { cutShort: rows };
}
