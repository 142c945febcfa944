import SCIMMY from "scimmy";
import { z } from "zod";
import { isRefusal, parseWith } from "../../kernel/refusal";

export const MAX_RESULTS = 200;

// RFC 7644 section 3.4.2.4: a figure that is out of range is taken as the nearest that is not.
const within = (least: number, most: number, usual: number) =>
  z.coerce
    .number()
    .int()
    .default(usual)
    .transform((given) => Math.min(most, Math.max(least, given)));

const querySchema = z.object({
  filter: z.string().max(1000).optional(),
  startIndex: within(1, Number.MAX_SAFE_INTEGER, 1),
  count: within(0, MAX_RESULTS, 100),
});

/** The library compares text exactly, where RFC 7643 has names and addresses compared in any case. */
function matching(items: object[], filter: string): object[] {
  const folded = items.map((item) => JSON.parse(JSON.stringify(item).toLowerCase()) as object);
  const matches = new Set(new SCIMMY.Types.Filter(filter.toLowerCase()).match(folded));
  return items.filter((_item, place) => matches.has(folded[place]));
}

/** One page of the items that a query selects. `format` runs only on those. */
export function listOf(items: object[], query: unknown, format: (item: object) => object) {
  const asked = parseWith(querySchema, query, "invalid_query");
  if (isRefusal(asked)) return asked;
  const { filter, startIndex, count } = asked;
  const selected = filter ? matching(items, filter) : items;
  const Resources = selected.slice(startIndex - 1, startIndex - 1 + count).map(format);
  return {
    schemas: [SCIMMY.Messages.ListResponse.id],
    totalResults: selected.length,
    startIndex,
    itemsPerPage: Resources.length,
    Resources,
  };
}
