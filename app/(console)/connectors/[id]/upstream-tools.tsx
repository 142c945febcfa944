import { Badge } from "@/components/ui/badge";
import { Card } from "@/components/ui/card";
import { CodeBlock } from "@/components/ui/code-block";
import { EmptyState } from "@/components/ui/empty-state";
import { Id } from "@/components/ui/id";
import { Notice } from "@/components/ui/notice";
import { UntrustedText } from "@/components/ui/untrusted-text";
import type { SignedIn } from "@/lib/doors/auth/signed-in";
import { upstreamToolsOf, type ConnectorView } from "@/lib/features/connectors";
import type { McpConnector } from "@/lib/kernel/catalogue/outside-connector";
import { isRefusal } from "@/lib/kernel/refusal";
import { PassToolButton } from "./pass-tool-button";

export async function UpstreamTools({
  gateway,
  caller,
  view: { operations, passed, mayEdit, version },
  connector,
}: SignedIn & { view: ConnectorView & { mayEdit: boolean }; connector: McpConnector }) {
  const tools = await upstreamToolsOf(gateway, caller, connector.id);
  if (isRefusal(tools)) {
    return (
      <Notice tone="warn" title="The tools could not be checked">
        <UntrustedText text={tools.message} />
      </Notice>
    );
  }
  const isListed = (wanted: string | undefined) => tools.some(({ pin }) => pin === wanted);
  const suspended = [
    ...operations.filter(({ tool }) => !isListed(tool!.pin)),
    ...passed.filter(({ name, pin }) => (pin ? !isListed(pin) : !tools.some((tool) => tool.name === name))),
  ];
  return (
    <Card
      flush
      title="The server’s tools"
      description="As it lists them now, in its own words. An operation guards one, or it passes through."
    >
      {suspended.length > 0 && (
        <div className="border-b p-4">
          <Notice tone="bad" title={`Suspended: ${suspended.map(({ name }) => name).join(", ")}`}>
            The tool has changed or gone, so it is not called. Read it again, then sign its new pin.
          </Notice>
        </div>
      )}
      {tools.length === 0 && <EmptyState title="The server lists no tools" />}
      <ul className="divide-y">
        {tools.map(({ pin, ...tool }) => (
          <li key={pin} className="space-y-1 px-4 py-3 text-sm">
            <div className="flex flex-wrap items-center gap-x-3 gap-y-1">
              <UntrustedText className="font-medium" text={tool.name} />
              <Id value={pin} label={`the pin of ${tool.name}`} />
              {operations.some((operation) => operation.tool!.pin === pin) && (
                <Badge tone="good">Pinned</Badge>
              )}
              {passed.some((one) => one.pin === pin) ? (
                <Badge tone="warn">Passes through</Badge>
              ) : (
                mayEdit &&
                !operations.some((operation) => operation.tool!.name === tool.name) && (
                  <PassToolButton connector={connector} version={version} name={tool.name} pin={pin} />
                )
              )}
            </div>
            <UntrustedText className="block text-muted" text={tool.description ?? ""} />
            <details>
              <summary className="cursor-pointer py-1">Definition</summary>
              <CodeBlock label={`Definition of ${tool.name}`}>
                <UntrustedText text={JSON.stringify(tool, null, 2)} />
              </CodeBlock>
            </details>
          </li>
        ))}
      </ul>
    </Card>
  );
}
