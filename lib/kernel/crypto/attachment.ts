import type { Primitives } from "./primitives";

/** Contents by their digest. */
export type Contents = Record<string, string>;

/** What travels with an entry. An entry carries everything that it names, so it can be checked alone. */
export interface Carried {
  /** Large inputs to decisions. Never erased. */
  objects?: Contents | undefined;
  /** Salted text that `decide` never reads. Erasable. */
  attachments?: Contents | undefined;
}

export interface Attachment {
  digest: string;
  /** `SALT:TEXT`. The salt keeps a digest from confirming a guess once the content is erased. */
  content: string;
}

export function attach(crypto: Primitives, salt: string, text: string): Attachment {
  const content = `${salt}:${text}`;
  return { digest: crypto.digest(content), content };
}

export function attachedText(content: string): string {
  return content.slice(content.indexOf(":") + 1);
}

export function attachedSalt(content: string): string {
  return content.slice(0, content.indexOf(":"));
}

export function contentsOf(...attachments: Attachment[]): Contents {
  const contents: Contents = Object.create(null);
  for (const { digest, content } of attachments) contents[digest] = content;
  return contents;
}

/** For a draft. React sends the browser no object that lacks a prototype. */
export const plainContentsOf = (attachments: Attachment[]): Contents => ({ ...contentsOf(...attachments) });
