const SIGNATURES = [
  ["application/pdf", Buffer.from("%PDF-")],
  ["image/png", Buffer.from("89504e470d0a1a0a", "hex")],
  ["image/jpeg", Buffer.from("ffd8ff", "hex")],
] as const;

export type MediaType = (typeof SIGNATURES)[number][0] | "text/plain" | "application/octet-stream";

function isText(start: Buffer): boolean {
  try {
    // Streaming, because the start of a file may end in the middle of a character.
    new TextDecoder("utf-8", { fatal: true }).decode(start, { stream: true });
    return !start.includes(0);
  } catch {
    return false;
  }
}

/** What a file is, by its first bytes. HTML and SVG are plain text, so a browser never runs them. */
export function mediaTypeOf(start: Buffer): MediaType {
  const known = SIGNATURES.find(([, magic]) => start.subarray(0, magic.length).equals(magic));
  return known?.[0] ?? (isText(start) ? "text/plain" : "application/octet-stream");
}
