import { ChangeButton } from "@/components/signing/change-button";
import { Card } from "@/components/ui/card";
import { Table } from "@/components/ui/table";
import { UntrustedText } from "@/components/ui/untrusted-text";
import { keyCode } from "@/lib/features/people/browser";
import type { Gateway } from "@/lib/features/realm";
import type { PublicKey } from "@/lib/kernel/crypto/public-key";

interface DraftingKeysProps {
  gateway: Gateway;
  drafters: { id: string; name: string; key: PublicKey }[];
  mayEdit: boolean;
}

export function DraftingKeys({ gateway, drafters, mayEdit }: DraftingKeysProps) {
  if (drafters.length === 0) return null;
  const remove = (id: string) => (
    <ChangeButton
      size="sm"
      label="Remove"
      title={`Remove the drafting key ${id}`}
      confirm="Sign and remove"
      change={{ kind: "drafter.remove", id }}
    >
      The key stops working at once, and its unsigned drafts lapse. Take it out of the realm file too.
    </ChangeButton>
  );
  return (
    <Card
      flush
      title="Drafting keys"
      description="Each can put a change before the admins, and do nothing else."
    >
      <Table
        label="Drafting keys"
        rows={drafters}
        rowKey={({ id }) => id}
        columns={[
          {
            header: "Key",
            cell: ({ id, name }) => <UntrustedText text={name === id ? id : `${name} (${id})`} />,
          },
          { header: "Code", cell: ({ key }) => <code>{keyCode(gateway.crypto, key)}</code> },
          ...(mayEdit ? [{ header: "Action", cell: ({ id }: { id: string }) => remove(id) }] : []),
        ]}
      />
    </Card>
  );
}
