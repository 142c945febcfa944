import { Notice } from "@/components/ui/notice";
import { UntrustedText } from "@/components/ui/untrusted-text";
import { witnessesNeeding } from "@/lib/features/evidence";
import type { Gateway } from "@/lib/features/realm";
import type { PublicKey } from "@/lib/kernel/crypto/public-key";

/** A warning, if retiring this log key would lose a witness. */
export async function StillFollowed({ gateway, logKey }: { gateway: Gateway; logKey: PublicKey }) {
  const { logKeys } = gateway.peek();
  if (logKeys.length < 2 || !logKeys.some(({ x }) => x === logKey.x)) return null;
  const stragglers = await witnessesNeeding(gateway, logKey);
  if (stragglers.length === 0) return null;
  return (
    <Notice tone="bad" title="Not every witness follows the other key yet">
      <p>Once this key is retired they may stop cosigning, and without a quorum payments halt.</p>
      <ul className="list-disc pl-4">
        {stragglers.map(({ name, fault }, position) => (
          <li key={position}>
            <UntrustedText text={`${name}, asked with the other key alone: ${fault}`} />
          </li>
        ))}
      </ul>
    </Notice>
  );
}
