import { foldText } from "../../kernel/catalogue/sealed-action";

/** Whether a bank's text holds a reference, whatever its case and punctuation. INV-12 does not hold INV-1. */
export function citesReference(text: string, reference: string): boolean {
  const words = (text.match(/\p{N}+|[\p{L}\p{M}]+/gu) ?? []).map(foldText);
  const [folded, wanted] = [words.join(""), foldText(reference)];
  const edges = new Set([0]);
  let length = 0;
  for (const word of words) edges.add((length += word.length));
  return (
    wanted !== "" && [...edges].some((at) => edges.has(at + wanted.length) && folded.startsWith(wanted, at))
  );
}
