/** A request that Procura refused or never answered. A denied intent is an answer, and is not thrown. */
export class ProcuraError extends Error {
  override name = "ProcuraError";
  /** Stable; see docs/reference/codes.md. */
  readonly code: string;
  /** The HTTP status, if there was an answer. */
  readonly status: number | undefined;
  /** The dotted path of the input at fault. */
  readonly field: string | undefined;
  /** The answer's Retry-After. */
  retryAfterSeconds: number | undefined;
  /** Set when a proposal failed. It may have arrived all the same, so propose again only with this key. */
  idempotencyKey: string | undefined;

  constructor(
    code: string,
    message: string,
    { status, field, cause }: { status?: number; field?: string | undefined; cause?: unknown } = {},
  ) {
    super(message, cause === undefined ? undefined : { cause });
    this.code = code;
    this.status = status;
    this.field = field;
  }
}
