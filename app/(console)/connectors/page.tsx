import { Badge } from "@/components/ui/badge";
import { Card } from "@/components/ui/card";
import { PageHeader } from "@/components/ui/page-header";
import { Table, type Column } from "@/components/ui/table";
import { TextLink } from "@/components/ui/text-link";
import { signedIn } from "@/lib/doors/auth/signed-in";
import { unwrapOrRedirect } from "@/lib/doors/auth/unwrap-or-redirect";
import { listConnectors, type ConnectorView } from "@/lib/features/connectors";
import { TRANSFER_VERSIONS } from "@/lib/kernel/catalogue/connector";
import { NewConnector } from "./edit-connector";
import { addressOf, KINDS } from "./wording";

export const metadata = { title: "Connectors" };

const COLUMNS: Column<ConnectorView>[] = [
  {
    header: "Connector",
    cell: ({ connector: { id }, missingSecret }) => (
      <span className="flex flex-wrap items-center gap-x-2">
        <TextLink quiet href={`/connectors/${id}`}>
          {id}
        </TextLink>
        {missingSecret && <Badge tone="bad">Secret missing</Badge>}
      </span>
    ),
  },
  { header: "Kind", cell: ({ connector }) => KINDS[connector.type] },
  {
    header: "Address",
    secondary: true,
    cell: ({ connector }) =>
      addressOf(connector) ? (
        <code className="text-xs wrap-anywhere">{addressOf(connector)}</code>
      ) : (
        <span className="text-muted">
          {connector.type === "iso20022" ? "A folder on the server" : "Built in"}
        </span>
      ),
  },
  { header: "Operations", numeric: true, secondary: true, cell: ({ operations }) => operations.length },
  { header: "Under way", numeric: true, cell: ({ openCount }) => openCount },
];

export default async function ConnectorsPage() {
  const { gateway, caller } = await signedIn("admin", "auditor");
  const { connectors, mayEdit } = unwrapOrRedirect(await listConnectors(gateway, caller));
  return (
    <>
      <PageHeader
        title="Connectors"
        description="The systems that perform operations. Agents never see their addresses or credentials."
        actions={
          mayEdit && (
            <NewConnector
              versions={TRANSFER_VERSIONS}
              taken={connectors.map(({ connector }) => connector.id)}
            />
          )
        }
      />
      <Card flush>
        <Table
          label="Connectors"
          columns={COLUMNS}
          rows={connectors}
          rowKey={({ connector }) => connector.id}
        />
      </Card>
    </>
  );
}
