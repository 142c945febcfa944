import { SEND_TIMEOUT_MS, type Failure } from "./notice";

/** Only a 2xx is a delivery. A redirect is never followed, since two admins chose the address. */
export async function postJson(
  url: string,
  body: string,
  headers: Record<string, string> = {},
): Promise<Failure | undefined> {
  try {
    const response = await fetch(url, {
      method: "POST",
      headers: { "content-type": "application/json", ...headers },
      body,
      redirect: "manual",
      signal: AbortSignal.timeout(SEND_TIMEOUT_MS),
    });
    await response.body?.cancel();
    if (response.ok) return undefined;
    const retryAfterMs = 1000 * (Number(response.headers.get("retry-after")) || 0);
    return {
      error: `The receiver answered ${response.status}`,
      permanent: response.status === 410,
      retryAfterMs,
    };
  } catch (error) {
    // The error's message may quote the address, which can be a secret.
    const { name, cause } = error as Error & { cause?: { code?: string } };
    return { error: `The receiver could not be reached (${cause?.code ?? name})` };
  }
}
