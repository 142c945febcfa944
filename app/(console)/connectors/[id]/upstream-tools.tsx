import { Badge } from "@/components/ui/badge";
import { Card } from "@/components/ui/card";
import { CodeBlock } from "@/components/ui/code-block";
import { EmptyState } from "@/components/ui/empty-state";
import { Id } from "@/components/ui/id";
import { Notice } from "@/components/ui/notice";
import { UntrustedText } from "@/components/ui/untrusted-text";
import type { SignedIn } from "@/lib/doors/auth/signed-in";
import { upstreamToolsOf } from "@/lib/features/connectors";
import type { Operation } from "@/lib/kernel/catalogue/operation";
import { isRefusal } from "@/lib/kernel/refusal";

export async function UpstreamTools({
  gateway,
  caller,
  id,
  operations,
}: SignedIn & { id: string; operations: Operation[] }) {
  const tools = await upstreamToolsOf(gateway, caller, id);
  if (isRefusal(tools)) {
    return (
      <Notice tone="warn" title="The tools could not be checked">
        <UntrustedText text={tools.message} />
      </Notice>
    );
  }
  const suspended = operations.filter(({ tool }) => !tools.some(({ pin }) => pin === tool!.pin));
  return (
    <Card
      flush
      title="The server’s tools"
      description="As it lists them now, in its own words. An operation pins one of them."
    >
      {suspended.length > 0 && (
        <div className="border-b p-4">
          <Notice tone="bad" title={`Suspended: ${suspended.map(({ name }) => name).join(", ")}`}>
            The tool has changed or gone, so it is not called. Read it again, then give the operation its new
            pin.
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
