/** A failure whose message was written for people. */
export class PlainError extends Error {}

/** What a browser or a framework says of a failed request, such as "Failed to fetch", helps nobody. */
export const plainMessage = (error: Error) =>
  error instanceof PlainError
    ? error.message
    : "The server did not answer. Check your connection, and try again.";
