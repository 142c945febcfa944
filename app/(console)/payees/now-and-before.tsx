import { UntrustedText } from "@/components/ui/untrusted-text";

/** A cell's value, with the one that it replaces if they differ. `before` is undefined for a new row. */
export function NowAndBefore({ now = "", before }: { now: string | undefined; before: string | undefined }) {
  return (
    <>
      <UntrustedText text={now} />
      {before !== undefined && before !== now && (
        <p className="text-xs text-warn">
          was <UntrustedText text={before || "none"} />
        </p>
      )}
    </>
  );
}
