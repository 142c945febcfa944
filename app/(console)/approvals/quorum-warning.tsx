import { holdName } from "@/components/intent/wording";
import { Notice } from "@/components/ui/notice";
import { TextLink } from "@/components/ui/text-link";
import { counted } from "@/components/ui/time-format";
import type { SignedIn } from "@/lib/doors/auth/signed-in";
import { unwrapOrRedirect } from "@/lib/doors/auth/unwrap-or-redirect";
import { readUnreachable } from "@/lib/features/queue";
import { displayMoney } from "@/lib/kernel/money/display";

export async function QuorumWarning({ gateway, caller }: SignedIn) {
  const { holds, stuck, examples } = unwrapOrRedirect(await readUnreachable(gateway, caller));
  if (holds.length === 0 && stuck === 0) return null;
  return (
    <Notice tone="warn" title="Too few people are eligible to approve">
      {holds.length > 0 && (
        <p>
          Whatever these rules hold will expire, since nobody could complete its approval:{" "}
          {holds.map(holdName).join(", ")}.
        </p>
      )}
      {stuck > 0 && (
        <p>
          Because of groups, signing limits or segregation of duties, {counted(stuck, "thing")} in the queue
          will expire:{" "}
          {examples.map(({ kind, id, amounts }) => (
            <TextLink key={id} href={`/${kind === "batch" ? "batches" : "intents"}/${id}`} className="mr-2">
              {amounts.map(displayMoney).join(", ") || kind}
            </TextLink>
          ))}
        </p>
      )}
      <TextLink href="/people">Change people and groups</TextLink>
    </Notice>
  );
}
