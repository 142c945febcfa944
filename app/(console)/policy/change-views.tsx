import { BackTestCard } from "@/components/policy/back-test-card";
import { PolicyDiff } from "@/components/policy/policy-diff";
import { Card } from "@/components/ui/card";
import { Notice } from "@/components/ui/notice";
import { unwrapOrRedirect } from "@/lib/doors/auth/unwrap-or-redirect";
import { readPolicy } from "@/lib/features/policy";
import { canonical } from "@/lib/kernel/crypto/canonical";
import type { ChangeProps, ChangeViews } from "../changes/views/change-view";
import { DanglingNotices } from "./dangling-notices";

async function NewPolicy({
  change: { text, weights, cases = [] },
  gateway,
  caller,
}: ChangeProps<"policy.publish">) {
  const { content, vocabulary } = unwrapOrRedirect(await readPolicy(gateway, caller));
  return (
    <>
      <DanglingNotices policy={gateway.policy.compile(text)} vocabulary={vocabulary} />
      <Card title="Differences from the version in force">
        <PolicyDiff before={content} after={{ text, weights, cases }} />
      </Card>
      {text !== content.text && <BackTestCard text={text} />}
      {canonical(weights) !== canonical(content.weights) && (
        <Notice tone="warn">
          The risk weights change. A back-test keeps each past score, so it does not show their effect.
        </Notice>
      )}
    </>
  );
}

export const POLICY_VIEWS = {
  "policy.publish": {
    shows: ["text", "weights", "cases"],
    title: () => "Publish a new version of the policy",
    Body: NewPolicy,
  },
  "policy.shadow": {
    shows: [],
    title: ({ text }) => (text === undefined ? "Stop the rules in shadow" : "Run rules in shadow"),
  },
} satisfies Partial<ChangeViews>;
