import { UntrustedText } from "@/components/ui/untrusted-text";

export function OnBehalf({ of }: { of: string | undefined }) {
  if (of === undefined) return null;
  return (
    <p>
      <span className="text-muted">The agent says that it acts on behalf of </span>
      <UntrustedText className="font-medium" text={of} />
    </p>
  );
}
