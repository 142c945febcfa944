import { BackTestCard } from "@/components/policy/back-test-card";
import { PolicyDiff } from "@/components/policy/policy-diff";
import { Card } from "@/components/ui/card";
import { Notice } from "@/components/ui/notice";
import { unwrapOrRedirect } from "@/lib/doors/auth/unwrap-or-redirect";
import { readPolicy, readRules, vocabularyOf } from "@/lib/features/policy";
import type { Declared } from "@/lib/kernel/attributes/declared";
import { canonical } from "@/lib/kernel/crypto/canonical";
import { splitRules } from "@/lib/kernel/policy/source";
import { BeforeAfter } from "../changes/views/before-after";
import type { ChangeProps, ChangeViews } from "../changes/views/change-view";
import { rowsOf } from "./attributes/wording";
import { Cautions } from "./cautions";
import { RuleList } from "./rule-list";

async function NewPolicy({
  change: { text, weights, cases = [] },
  gateway,
  caller,
  whole,
}: ChangeProps<"policy.publish">) {
  const { content, ...present } = unwrapOrRedirect(await readPolicy(gateway, caller));
  const vocabulary = whole ? vocabularyOf(whole) : present.vocabulary;
  const inForce = new Set(splitRules(content.text).map((rule) => rule.text));
  const { rules, cautions } = await readRules(gateway, text, vocabulary);
  const written = rules.filter(({ start, end }) => !inForce.has(text.slice(start, end)));
  return (
    <>
      <Cautions cautions={cautions} />
      {written.length > 0 && (
        <Card flush title="New and changed rules">
          <RuleList text={text} rules={written} vocabulary={vocabulary} />
        </Card>
      )}
      <Card title="Differences from the version in force">
        <PolicyDiff before={content} after={{ text, weights, cases }} />
      </Card>
      {!whole && text !== content.text && <BackTestCard text={text} />}
      {canonical(weights) !== canonical(content.weights) && (
        <Notice tone="warn">
          The risk weights change. A back-test keeps each past score, so it does not show their effect.
        </Notice>
      )}
    </>
  );
}

const factsOf = (declared: Declared) =>
  Object.fromEntries(rowsOf(declared).map(({ label, kind }) => [label, kind]));

async function NewAttributes({ change, gateway }: ChangeProps<"attributes.set">) {
  const before = await gateway.read(({ attributes }) => factsOf(attributes));
  return <BeforeAfter title="Attributes" before={before} after={factsOf(change.attributes)} />;
}

export const POLICY_VIEWS = {
  "attributes.set": { shows: ["attributes"], title: () => "Declare attributes", Body: NewAttributes },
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
