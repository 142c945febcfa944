import { ButtonLink } from "./button";
import { queryHref, type Query } from "./query";

/** Pages by `?cursor=`. `next` is the following page's cursor, if there is one. It ends a `<Card flush>`. */
export function Pager({ query, next }: { query: Query; next?: string | number | null }) {
  const hasNext = next !== undefined && next !== null;
  if (!query.cursor && !hasNext) return null;
  return (
    <>
      {/* It takes the place of the list's own empty state, which would say that nothing matches. */}
      {query.cursor && (
        <p data-emptied className="hidden px-6 py-10 text-center font-medium peer-data-empty:block">
          Nothing is left on this page. The list starts again on its first page.
        </p>
      )}
      <nav aria-label="Pages" className="flex justify-end gap-2 border-t px-4 py-2.5 print:hidden">
        {query.cursor && (
          <ButtonLink size="sm" href={queryHref({ ...query, cursor: undefined })}>
            First page
          </ButtonLink>
        )}
        {hasNext && (
          <ButtonLink size="sm" rel="next" href={queryHref({ ...query, cursor: String(next) })}>
            Next page
          </ButtonLink>
        )}
      </nav>
    </>
  );
}

/** One page of a list that is already in memory, in order of its unique key. */
export function pageOf<Row>(rows: Row[], keyOf: (row: Row) => string, cursor = "", size = 50) {
  const rest = rows
    .filter((row) => keyOf(row) >= cursor)
    .sort((left, right) => (keyOf(left) < keyOf(right) ? -1 : 1));
  return { rows: rest.slice(0, size), next: rest[size] && keyOf(rest[size]) };
}
