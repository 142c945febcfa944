import { Card } from "@/components/ui/card";
import { signedIn } from "@/lib/doors/auth/signed-in";
import { unwrapOrRedirect } from "@/lib/doors/auth/unwrap-or-redirect";
import { readPolicy, readRules } from "@/lib/features/policy";
import { valueInEuros } from "@/lib/features/policy/browser";
import { runCases } from "@/lib/kernel/policy/cases";
import { CaseList } from "./case-list";
import { Cautions } from "./cautions";
import { DownloadButtons } from "./download-buttons";
import { OpenInEditor } from "./edit/open-in-editor";
import { PolicyHeader } from "./policy-header";
import { RuleList } from "./rule-list";

export const metadata = { title: "Policy" };

export default async function PolicyPage() {
  const { gateway, caller } = await signedIn("admin", "auditor");
  const { version, content, vocabulary, isAdmin, pending } = unwrapOrRedirect(
    await readPolicy(gateway, caller),
  );
  const { operations } = vocabulary;
  const compiled = gateway.policy.compile(content.text);
  const { rules, cautions } = await readRules(gateway, content.text, vocabulary);
  const text = valueInEuros(content.text, rules);
  return (
    <>
      <PolicyHeader at="/policy" {...{ isAdmin, pending }} />
      <Cautions
        cautions={cautions}
        action={
          isAdmin &&
          text !== content.text && (
            <OpenInEditor
              label="Value them in euros"
              base={{ version, content }}
              content={{ ...content, text }}
            />
          )
        }
      />
      <Card
        flush
        title="Rules in force"
        description="Whatever they say, a person also decides what passes an unattended limit, repeats a business key or could not be checked."
        actions={<DownloadButtons content={content} />}
      >
        <RuleList isInForce text={content.text} rules={rules} vocabulary={vocabulary} />
      </Card>
      <Card
        flush
        title="Saved cases"
        description="A new version must decide these as expected before it can be published."
      >
        <CaseList cases={content.cases} results={runCases(compiled, content.cases, operations, vocabulary)} />
      </Card>
    </>
  );
}
