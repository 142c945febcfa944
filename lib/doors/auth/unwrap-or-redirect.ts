import { notFound, redirect } from "next/navigation";
import { isRefusal, type Refusal } from "../../kernel/refusal";

/** For a page that cannot be shown without what a verb returned. */
export function unwrapOrRedirect<T>(result: T | Refusal): T {
  if (!isRefusal(result)) return result;
  if (result.refused === "unauthenticated") redirect("/sign-in");
  if (result.refused === "forbidden") redirect("/no-access");
  if (result.refused === "unavailable") throw new Error(result.message);
  notFound();
}
