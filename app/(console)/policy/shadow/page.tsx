import { Layers } from "lucide-react";
import { BackTestCard } from "@/components/policy/back-test-card";
import { PolicyDiff } from "@/components/policy/policy-diff";
import { ProposePolicy } from "@/components/policy/propose-policy";
import { ChangeButton } from "@/components/signing/change-button";
import { Card } from "@/components/ui/card";
import { EmptyState } from "@/components/ui/empty-state";
import { Notice } from "@/components/ui/notice";
import { Time } from "@/components/ui/time";
import { signedIn } from "@/lib/doors/auth/signed-in";
import { unwrapOrRedirect } from "@/lib/doors/auth/unwrap-or-redirect";
import { personNames } from "@/lib/features/people";
import { readPolicy } from "@/lib/features/policy";
import { OpenInEditor } from "../edit/open-in-editor";
import { PolicyHeader } from "../policy-header";

export const metadata = { title: "Rules in shadow" };

export default async function ShadowPage() {
  const { gateway, caller } = await signedIn("admin", "auditor");
  const { version, content, shadow, isAdmin, pending } = unwrapOrRedirect(await readPolicy(gateway, caller));
  const nameOf = await personNames(gateway);
  return (
    <>
      <PolicyHeader at="/policy/shadow" {...{ isAdmin, pending }} />
      {shadow ? (
        <>
          {shadow.since < version && (
            <Notice tone="warn">
              Another version was published after these rules went into shadow. Publishing them would undo its
              changes.
            </Notice>
          )}
          <BackTestCard title="Since they went into shadow" text={shadow.text} since={shadow.since} />
          <Card
            title="Rules in shadow"
            description={
              <>
                Started by {nameOf(shadow.by)} at <Time at={shadow.time} />. They decide nothing.
              </>
            }
            actions={
              isAdmin && (
                <ChangeButton
                  size="sm"
                  change={{ kind: "policy.shadow" }}
                  label="Stop the shadow"
                  title="Stop the shadow"
                  confirm="Sign and stop"
                >
                  <p>These rules are no longer compared with those in force. The log keeps their text.</p>
                </ChangeButton>
              )
            }
          >
            <PolicyDiff before={content} after={{ ...content, text: shadow.text }} />
            {isAdmin && (
              <ProposePolicy content={{ ...content, text: shadow.text }} replaces={version}>
                <OpenInEditor base={{ version, content }} content={{ ...content, text: shadow.text }} />
              </ProposePolicy>
            )}
          </Card>
        </>
      ) : (
        <Card flush>
          <EmptyState icon={Layers} title="No rules are in shadow">
            Edit the policy and choose “Run in shadow” to see what a draft would do to new intents, before it
            decides any.
          </EmptyState>
        </Card>
      )}
    </>
  );
}
