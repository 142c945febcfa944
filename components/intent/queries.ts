import { queryOptions, useQueryClient } from "@tanstack/react-query";
import { PlainError } from "@/components/ui/plain-error";
import type { Dossier } from "@/lib/features/queue";

// Reads are plain GETs, because Next runs a page's server actions one at a time and a vote must not wait
// behind a poll.

export const POLL_MS = 4000;

export async function fetchOk(path: string, signal?: AbortSignal): Promise<Response> {
  const response = await fetch(path, { signal });
  // The session has ended. Loading the page again leads to signing in, and back here.
  if (response.redirected) location.reload();
  if (!response.ok || response.redirected)
    throw new PlainError(response.status === 404 ? "This does not exist." : "The server could not answer.");
  return response;
}

export const dossierQuery = (id: string) =>
  queryOptions({
    queryKey: ["dossier", id],
    queryFn: async ({ signal }): Promise<Dossier> => (await fetchOk(`/intents/${id}/dossier`, signal)).json(),
    refetchInterval: POLL_MS,
  });

export function useRefreshDossier(id: string) {
  const client = useQueryClient();
  return () => client.invalidateQueries({ queryKey: dossierQuery(id).queryKey });
}
