import { Card } from "@/components/ui/card";
import { CodeBlock } from "@/components/ui/code-block";
import { UntrustedText } from "@/components/ui/untrusted-text";
import { termNames } from "@/lib/features/grants";
import type { Gateway } from "@/lib/features/realm";
import { rulesSetBy } from "@/lib/formats/entries/changes";
import { termsSetBy } from "@/lib/formats/entries/grant-terms";
import type { Entry } from "@/lib/kernel/all-commands";
import type { Contents } from "@/lib/kernel/crypto/attachment";
import { TermsCard } from "../../grants/terms-card";

/** The grants and rules that an entry put in force, from the entry itself and so as they were then. */
export async function AuthoritySet({
  gateway,
  entry,
  objects,
}: {
  gateway: Gateway;
  entry: Entry;
  objects: Contents | undefined;
}) {
  const grants = termsSetBy(gateway.crypto, entry, objects);
  const names = await termNames(
    gateway,
    grants.map(({ terms }) => terms),
  );
  const rules = rulesSetBy(entry, objects);
  return (
    <>
      {grants.map(({ grant, terms }) => (
        <div key={grant} id={grant}>
          <TermsCard terms={terms} names={names} />
        </div>
      ))}
      {rules !== undefined && (
        <div id="rules">
          <Card title="The rules that it put in force">
            <CodeBlock label="The rules">
              <UntrustedText text={rules} />
            </CodeBlock>
          </Card>
        </div>
      )}
    </>
  );
}
