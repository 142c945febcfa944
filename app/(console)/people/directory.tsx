"use client";

import { useState } from "react";
import { draftPlainChange } from "@/components/signing/actions";
import { ChangeButton } from "@/components/signing/change-button";
import { randomNonce } from "@/components/signing/passkey";
import { useChange } from "@/components/signing/use-change";
import { Card } from "@/components/ui/card";
import { DescriptionList, Detail } from "@/components/ui/description-list";
import { DialogActions, DialogButton } from "@/components/ui/dialog";
import { Form, SubmitButton } from "@/components/ui/form";
import { Id } from "@/components/ui/id";
import { portablePrimitives } from "@/lib/verify/portable-primitives";

function TokenForm() {
  const propose = useChange();
  const [token] = useState(() => randomNonce() + randomNonce());
  const submit = async () =>
    propose(await draftPlainChange({ kind: "directory.set", tokenDigest: portablePrimitives.digest(token) }));
  return (
    <Form submit={submit}>
      <Id full value={token} label="token" />
      <DialogActions>
        <SubmitButton>Sign and propose</SubmitButton>
      </DialogActions>
    </Form>
  );
}

export function Directory({ url, isSet, mayEdit }: { url: string; isSet: boolean; mayEdit: boolean }) {
  const label = isSet ? "Replace the token" : "Connect a directory";
  return (
    <Card
      title="Directory"
      description="Okta, Entra ID or another SCIM directory can suspend leavers and take people out of groups at once. What it adds waits for two admins."
      actions={
        mayEdit && (
          <>
            <DialogButton
              size="sm"
              label={label}
              title={label}
              description="Copy this token into your directory now, since Procura keeps only its digest. It works once a second admin signs."
            >
              <TokenForm />
            </DialogButton>
            {isSet && (
              <ChangeButton
                size="sm"
                change={{ kind: "directory.remove" }}
                label="Disconnect"
                title="Disconnect the directory?"
                confirm="Sign and propose"
              >
                <p>
                  Once a second admin signs, its token stops working, and admins must suspend leavers
                  themselves.
                </p>
              </ChangeButton>
            )}
          </>
        )
      }
    >
      <DescriptionList>
        <Detail term="Status">{isSet ? "Connected" : "Not connected"}</Detail>
        <Detail term="SCIM address">
          <Id full value={url} label="address" />
        </Detail>
      </DescriptionList>
    </Card>
  );
}
