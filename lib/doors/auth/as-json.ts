import { unwrapOrRedirect } from "./unwrap-or-redirect";

/** The answer of a console route that a page polls. */
export function asJson(result: unknown): Response {
  return Response.json(unwrapOrRedirect(result), { headers: { "cache-control": "no-store" } });
}
