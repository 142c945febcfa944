import { ChangeButton } from "@/components/signing/change-button";
import { Badge } from "@/components/ui/badge";
import { buttonClass } from "@/components/ui/button";
import { Card } from "@/components/ui/card";
import { CodeBlock } from "@/components/ui/code-block";
import { CopyButton, Id } from "@/components/ui/id";
import { Table } from "@/components/ui/table";
import { signedIn } from "@/lib/doors/auth/signed-in";
import { unwrapOrRedirect } from "@/lib/doors/auth/unwrap-or-redirect";
import { currentHost } from "@/lib/doors/server/host";
import { readSigningKeys, readTrust } from "@/lib/features/evidence";
import type { Gateway } from "@/lib/features/realm";
import type { Change } from "@/lib/kernel/all-changes";
import type { PublicKey } from "@/lib/kernel/crypto/public-key";
import { LogHeader } from "../log-header";
import { RotateKey } from "./rotate-key";
import { StillFollowed } from "./still-followed";

export const metadata = { title: "Signing keys" };

const standing = (held: boolean, role: string) =>
  held ? <Badge tone="good">{role}</Badge> : <Badge tone="bad">Not on this server</Badge>;

function Retire({ gateway, logKey }: { gateway: Gateway; logKey: PublicKey }) {
  return (
    <ChangeButton
      size="sm"
      change={{ kind: "key.retire", key: logKey } as Change}
      label="Retire"
      title="Retire this log key"
      confirm="Sign and propose"
    >
      <p>
        Checkpoints will carry only the other key. Every witness must follow that one first, or it will stop
        cosigning.
      </p>
      <StillFollowed gateway={gateway} logKey={logKey} />
    </ChangeButton>
  );
}

export default async function KeysPage() {
  const { gateway, caller } = await signedIn("admin", "auditor");
  const { mayEdit, log, token } = unwrapOrRedirect(await readSigningKeys(gateway, caller));
  const trust = unwrapOrRedirect(await readTrust(gateway, caller, currentHost().url));
  const rotating = log.length > 1;

  return (
    <>
      <LogHeader at="/log/keys" />
      <Card
        flush
        title="Log key"
        description="Signs checkpoints."
        actions={mayEdit && !rotating && <RotateKey use="log" />}
      >
        <Table
          label="Log keys"
          rows={log}
          rowKey={({ vkey }) => vkey}
          columns={[
            { header: "Verifier key", cell: ({ vkey }) => <Id full value={vkey} label="log key" /> },
            {
              header: "Status",
              numeric: true,
              cell: ({ key, held }) => (
                <span className="inline-flex items-center gap-2">
                  {standing(held, rotating ? (key === log[0]!.key ? "Old" : "New") : "Signing")}
                  {mayEdit && rotating && <Retire gateway={gateway} logKey={key} />}
                </span>
              ),
            },
          ]}
        />
      </Card>
      <Card
        flush
        title="Token key"
        description="Signs the single-use tokens that executors spend."
        actions={mayEdit && <RotateKey use="token" />}
      >
        <Table
          label="Token keys"
          rows={token}
          rowKey={({ kid }) => kid}
          columns={[
            { header: "Thumbprint", cell: ({ kid }) => <Id full value={kid} label="thumbprint" /> },
            {
              header: "Status",
              numeric: true,
              cell: (row) => (row === token[0] ? standing(row.held, "Minting") : <Badge>Replaced</Badge>),
            },
          ]}
        />
      </Card>
      <Card
        title="trust.json"
        description="What this server says of itself. Confirm it with the founding admins and the witnesses before you pin it."
        actions={
          <>
            <CopyButton value={trust} label="trust.json" />
            <a href="/log/keys/trust" download className={buttonClass({ size: "sm" })}>
              Download trust.json
            </a>
          </>
        }
      >
        <CodeBlock label="trust.json">{trust}</CodeBlock>
      </Card>
    </>
  );
}
