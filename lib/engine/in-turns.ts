import pLimit from "p-limit";

const AT_ONCE = 32;

/** Like `Promise.all` over `map`, but a connector or the database is asked only a few things at a time. */
export const inTurns = <Item, Result>(items: Item[], work: (item: Item) => Result | Promise<Result>) =>
  pLimit(AT_ONCE).map(items, work);
