/** A stream's text, or undefined as soon as it passes `maxBytes`. No stream is an empty text. */
export async function textUpTo(
  chunks: AsyncIterable<Uint8Array> | null,
  maxBytes: number,
): Promise<string | undefined> {
  const decoder = new TextDecoder();
  let text = "";
  let bytes = 0;
  for await (const chunk of chunks ?? []) {
    if ((bytes += chunk.length) > maxBytes) return undefined;
    text += decoder.decode(chunk, { stream: true });
  }
  return text + decoder.decode();
}
