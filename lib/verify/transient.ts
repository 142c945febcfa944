const encoder = new TextEncoder();
const scratch = new Uint8Array(64 * 1024);

/** Text as UTF-8 that is good only until the next call. In a browser a new buffer costs more than hashing it. */
export function transientBytes(data: string | Uint8Array): Uint8Array {
  if (typeof data !== "string") return data;
  // A UTF-16 code unit takes at most three bytes.
  if (data.length * 3 > scratch.length) return encoder.encode(data);
  return scratch.subarray(0, encoder.encodeInto(data, scratch).written);
}
