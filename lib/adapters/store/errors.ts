interface DatabaseError {
  code?: string;
  meta?: { driverAdapterError?: { cause?: { originalCode?: string } } };
}

/** The database's own code for an error, whether or not it came through Prisma. */
function codeOf(error: unknown): string {
  const { code, meta } = (error ?? {}) as DatabaseError;
  return String(meta?.driverAdapterError?.cause?.originalCode ?? code);
}

export const isBusy = (error: unknown) => codeOf(error).startsWith("SQLITE_BUSY");

/** PostgreSQL's are `read_only_sql_transaction` and `insufficient_privilege`. */
export const isWriteDenied = (error: unknown) => /^(25006|42501|SQLITE_READONLY)/.test(codeOf(error));
