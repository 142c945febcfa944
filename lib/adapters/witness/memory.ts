import Database from "better-sqlite3";

/** The last checkpoint that a witness cosigned for one log. */
interface Remembered {
  size: number;
  root: Uint8Array;
  /** With the log's signatures and the witness's own. */
  note: string;
}

/** Logs are keyed by the SHA-256 of their origin, which is how monitors ask for them. */
export interface WitnessMemory {
  recall(originDigest: string): Remembered | undefined;
  remember(originDigest: string, checkpoint: Remembered): void;
  /** Runs `work` alone among all processes on this file, and returns once its writes are on disk. */
  atomically<T>(work: () => T): T;
  close(): void;
}

export function openWitnessMemory(file: string): WitnessMemory {
  const database = new Database(file);
  database.pragma("journal_mode = WAL");
  database.pragma("synchronous = FULL");
  database.exec(
    "CREATE TABLE IF NOT EXISTS cosigned (log TEXT PRIMARY KEY, size INTEGER NOT NULL, root BLOB NOT NULL, note TEXT NOT NULL) STRICT",
  );
  const select = database.prepare<[string], Remembered>(
    "SELECT size, root, note FROM cosigned WHERE log = ?",
  );
  const replace = database.prepare("REPLACE INTO cosigned (log, size, root, note) VALUES (?, ?, ?, ?)");
  return {
    recall: (originDigest) => select.get(originDigest),
    remember: (originDigest, { size, root, note }) => void replace.run(originDigest, size, root, note),
    atomically: (work) => database.transaction(work).immediate(),
    close: () => void database.close(),
  };
}
