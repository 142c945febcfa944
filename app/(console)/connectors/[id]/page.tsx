import { Suspense } from "react";
import { ChangeButton } from "@/components/signing/change-button";
import { Card } from "@/components/ui/card";
import { CodeBlock } from "@/components/ui/code-block";
import { DescriptionList, Detail } from "@/components/ui/description-list";
import { EmptyState } from "@/components/ui/empty-state";
import { Notice } from "@/components/ui/notice";
import { PageHeader } from "@/components/ui/page-header";
import { StatusBadge } from "@/components/ui/status-badge";
import { Table, type Column } from "@/components/ui/table";
import { TextLink } from "@/components/ui/text-link";
import { signedIn } from "@/lib/doors/auth/signed-in";
import { unwrapOrRedirect } from "@/lib/doors/auth/unwrap-or-redirect";
import { currentHost } from "@/lib/doors/server/host";
import { bankFolderOf } from "@/lib/features/bank";
import { readConnector, type ConnectorView } from "@/lib/features/connectors";
import { mailOperation } from "@/lib/features/plans/browser";
import { TRANSFER_VERSIONS } from "@/lib/kernel/catalogue/connector";
import type { Operation } from "@/lib/kernel/catalogue/operation";
import { EditConnector } from "../edit-connector";
import { connectorFacts } from "../facts";
import { EDITABLE } from "../wording";
import { UpstreamTools } from "./upstream-tools";

export const metadata = { title: "Connector" };

const OPERATION_COLUMNS: Column<Operation>[] = [
  { header: "Operation", cell: ({ name }) => <TextLink href={`/operations/${name}`}>{name}</TextLink> },
  {
    header: "Does",
    cell: ({ http, tool, title }) =>
      http || tool ? (
        <code className="text-xs wrap-anywhere">{http ? `${http.method} ${http.path}` : tool!.name}</code>
      ) : (
        title
      ),
  },
];

const OPEN_COLUMNS: Column<ConnectorView["open"][number]>[] = [
  { header: "Intent", cell: ({ id }) => <TextLink href={`/intents/${id}`}>{id.slice(0, 8)}</TextLink> },
  { header: "Operation", cell: ({ operation }) => operation },
  { header: "Status", cell: ({ status }) => <StatusBadge status={status} /> },
];

export default async function ConnectorPage({ params }: { params: Promise<{ id: string }> }) {
  const { gateway, caller } = await signedIn("admin", "auditor");
  const view = unwrapOrRedirect(await readConnector(gateway, caller, (await params).id));
  const { connector, operations, open, openCount } = view;
  const file = { url: currentHost().url, aud: view.origin, id: connector.id, key: "THE PRIVATE JWK" };

  return (
    <>
      <PageHeader
        title={connector.id}
        back={{ href: "/connectors", label: "Connectors" }}
        actions={
          view.mayEdit &&
          EDITABLE.includes(connector.type) && (
            <EditConnector versions={TRANSFER_VERSIONS} connector={connector} version={view.version} />
          )
        }
      />
      {view.missingSecret && (
        <Notice tone="bad" title="Nothing can be sent">
          {view.missingSecret}, and restart the server.
        </Notice>
      )}
      {connector.type === "smtp" && view.mayEdit && operations.length === 0 && (
        <Notice
          title="Agents cannot send mail through this server yet"
          action={
            <ChangeButton
              change={{ kind: "operation.define", operation: mailOperation(connector.id) }}
              label="Use it for mail.send"
              title="Use this server for mail.send"
              confirm="Sign and propose"
            >
              Once a second admin signs, a grant can name <code>mail.send</code>. It mails only registered
              payees, at the address in the register.
            </ChangeButton>
          }
        />
      )}
      <Card title="Details">
        <DescriptionList>
          {Object.entries(connectorFacts(gateway.crypto, connector)).map(([term, value]) => (
            <Detail key={term} term={term}>
              <span className="whitespace-pre-line">{value || "None"}</span>
            </Detail>
          ))}
          {connector.type === "iso20022" && (
            <Detail term="Folder">{bankFolderOf(gateway, connector.id)}</Detail>
          )}
        </DescriptionList>
      </Card>
      {open.length > 0 && (
        <Card
          flush
          title="Under way"
          description={`Authorized, with no outcome yet${openCount > open.length ? `: the oldest ${open.length} of ${openCount}` : ""}.`}
        >
          <Table label="Under way" columns={OPEN_COLUMNS} rows={open} rowKey={({ id }) => id} />
        </Card>
      )}
      <Card flush title="Operations">
        <Table
          label="Operations"
          columns={OPERATION_COLUMNS}
          rows={operations}
          rowKey={({ name }) => name}
          empty={
            <EmptyState title="No operation uses this connector yet">
              Choose it when you define one of the <TextLink href="/operations">operations</TextLink>.
            </EmptyState>
          }
        />
      </Card>
      {connector.type === "mcp" && (
        <Suspense fallback={<Notice>Asking the server for its tools…</Notice>}>
          <UpstreamTools gateway={gateway} caller={caller} view={view} connector={connector} />
        </Suspense>
      )}
      {connector.type === "executor" && (
        <Card
          title="The executor’s file"
          description="The service reads this. Its private key stays with it."
        >
          <CodeBlock label="The executor’s file">{JSON.stringify(file, null, 2)}</CodeBlock>
        </Card>
      )}
    </>
  );
}
