import { UntrustedText } from "@/components/ui/untrusted-text";
import type { Shown } from "@/lib/features/queue";

const STRUCTURED = {
  creditor: "Creditor reference",
  qr: "QR reference",
  belgian: "Structured communication",
};

/** The words that a payment file gives differently from what was signed. */
export function AsFiled({ filed }: { filed: NonNullable<Shown["filed"]> }) {
  const { name, address, reference, structured } = filed;
  const texts = {
    Name: name,
    Address: address,
    [structured ? STRUCTURED[structured] : "Reference"]: reference,
  };
  return Object.entries(texts).map(
    ([label, text]) =>
      text !== undefined && (
        <span key={label} className="block">
          <span className="text-muted">{label}: </span>
          <UntrustedText text={text} className="text-ink" />
        </span>
      ),
  );
}
