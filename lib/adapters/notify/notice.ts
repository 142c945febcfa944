/** Something to tell. It is built from validated values and the register's ids, never from an agent's words. */
export interface Notice {
  /** As in `intent.held`. */
  type: string;
  title: string;
  lines?: string[] | undefined;
  /** The console's page about it. A notice can only ever link there; nothing in it approves. */
  path?: string | undefined;
  /** For programs. */
  data?: object | undefined;
}

export interface Message {
  /** The same at every attempt, so that a receiver can drop a repeat. */
  id: string;
  time: number;
  person: string | undefined;
  attempts: number;
  notice: Notice;
}

/** Why a delivery failed. It is shown to admins, so it holds nothing that the other side wrote. */
export interface Failure {
  error: string;
  /** Trying again cannot help. */
  permanent?: boolean;
  retryAfterMs?: number;
}

export const linkOf = (channel: { console: string }, { path }: Notice) => path && channel.console + path;

export const SEND_TIMEOUT_MS = 15_000;
