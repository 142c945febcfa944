import { z } from "zod";
import { emptyPunctuality, type Punctuality } from "../tlog/punctuality";
import { NO_WITNESSING, type Witnessing } from "./witnessing";

/** Whose data an attachment is. An intent counts as its payee's, unless it has none. */
export const dataSubjectSchema = z.strictObject({
  of: z.enum(["person", "payee", "intent"]),
  id: z.string().regex(/^[\w.@-]{1,100}$/, "Not an id"),
});

export type DataSubject = z.infer<typeof dataSubjectSchema>;

export const subjectKey = ({ of, id }: DataSubject) => `${of} ${id}`;

export const MAX_SHARED = 10_000;

export interface Erasure {
  subject: DataSubject;
  /** It covers the entries before this one. */
  before: number;
  /** Entries of others, or of nobody, that name the subject and lose their attachments too, if that was asked. */
  shared: Set<number> | undefined;
  /** The digests of the attachments that those entries lose. Without it they lose all that they have. */
  pieces: Set<string> | undefined;
  /** The version of the rules that it was ordered under. */
  rules: number;
  /** The subjects that were under legal hold then, by `subjectKey`. */
  spared: Map<string, DataSubject>;
  /** The entry that ordered it, and when. */
  index: number;
  time: number;
}

interface Succession {
  origin: string;
  /** The entry that began the successor log, and the size at which witnesses last saw the one before. */
  index: number;
  witnessedSize: number;
}

/** The log came to sign under `vkey`, by a rotation or a succession, while it signed under `by`. */
export interface KeyLink {
  vkey: string;
  by: string;
}

/** The part of a realm's state that concerns its own log. */
export interface Evidence {
  witnessing: Witnessing;
  /** Whether the realm has ever had a witness outside the gateway, as of the last change of witnesses. */
  hadOutsideWitness: boolean;
  /** The entry that added the first one. The times of earlier spends rest on the witness inside the gateway. */
  handedOverAt: number | undefined;
  /** The size of the last checkpoint whose cosignatures were logged. */
  witnessedSize: number;
  /** The index of the last entry that was not a record of cosignatures or of an export. */
  lastWork: number;
  punctuality: Punctuality;
  /** By `subjectKey`. */
  legalHolds: Map<string, { subject: DataSubject; by: string; time: number }>;
  erasures: Erasure[];
  /** Set while a witness has seen entries that this log lacks. */
  divergence: { witness: string; checkpoint: string | undefined; index: number } | undefined;
  successions: Succession[];
  keyLinks: KeyLink[];
  /** The entries at which realm time was set back. */
  setBacks: { index: number; from: number; to: number }[];
}

export function emptyEvidence(): Evidence {
  return {
    witnessing: NO_WITNESSING,
    hadOutsideWitness: false,
    handedOverAt: undefined,
    witnessedSize: 0,
    lastWork: 0,
    punctuality: emptyPunctuality(),
    legalHolds: new Map(),
    erasures: [],
    divergence: undefined,
    successions: [],
    keyLinks: [],
    setBacks: [],
  };
}
