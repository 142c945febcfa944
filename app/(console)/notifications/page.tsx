import { Bell } from "lucide-react";
import { ChangeButton } from "@/components/signing/change-button";
import { Badge } from "@/components/ui/badge";
import { Card } from "@/components/ui/card";
import { EmptyState } from "@/components/ui/empty-state";
import { Filters, SelectFilter } from "@/components/ui/filters";
import { Live } from "@/components/ui/live";
import { PageHeader } from "@/components/ui/page-header";
import { readQuery, type SearchParams } from "@/components/ui/query";
import { Table, type Column } from "@/components/ui/table";
import { Time } from "@/components/ui/time";
import { UntrustedText } from "@/components/ui/untrusted-text";
import { signedIn } from "@/lib/doors/auth/signed-in";
import { unwrapOrRedirect } from "@/lib/doors/auth/unwrap-or-redirect";
import { listChannels } from "@/lib/features/notifications";
import { checkRole } from "@/lib/features/realm";
import { EditChannel, SendButton } from "./controls";
import { addressOf, TYPES } from "./wording";

export const metadata = { title: "Notifications" };

const STATUSES = [
  { value: "pending", label: "Waiting" },
  { value: "delivered", label: "Delivered" },
  { value: "failed", label: "Given up" },
];

export default async function NotificationsPage({ searchParams }: { searchParams: SearchParams }) {
  const { gateway, caller } = await signedIn("admin", "auditor");
  const { channels, recent } = unwrapOrRedirect(
    await listChannels(gateway, caller, await readQuery(searchParams)),
  );
  const mayEdit = !(await checkRole(gateway, caller, ["admin"]));
  const agents = await gateway.read((state) =>
    [...state.agents.values()]
      .filter(({ id, root }) => id === root)
      .map(({ id, name }) => ({ value: id, label: name })),
  );
  const columns: Column<(typeof recent)[number]>[] = [
    { header: "Message", cell: ({ title }) => <UntrustedText text={title} /> },
    {
      header: "To",
      secondary: true,
      cell: ({ channel, person }) => [channel, person].filter(Boolean).join(", "),
    },
    { header: "Written", secondary: true, cell: ({ time }) => <Time at={time} /> },
    {
      header: "Status",
      cell: ({ status, error, attempts, dueAt }) => (
        <>
          {status === "delivered" && (
            <Badge dot tone="good">
              Delivered
            </Badge>
          )}
          {status === "failed" && (
            <Badge dot tone="bad">
              Given up
            </Badge>
          )}
          {status === "pending" && (
            <Badge dot tone="warn">
              {error ? `Failed ${attempts === 1 ? "once" : `${attempts} times`}` : "Sending"}
            </Badge>
          )}
          {error && (
            <p className="text-xs text-muted">
              {error}.
              {status === "pending" && (
                <>
                  {" "}
                  Next try: <Time at={dueAt} format="seconds" />.
                </>
              )}
            </p>
          )}
        </>
      ),
    },
  ];

  return (
    <>
      <Live seconds={3} />
      <PageHeader
        title="Notifications"
        description="They link to the console and can never approve. Setting or removing a channel takes two admins."
        actions={mayEdit && <EditChannel agents={agents} taken={channels.map(({ channel }) => channel.id)} />}
      />
      <Card flush title="Channels">
        {channels.length === 0 && (
          <EmptyState icon={Bell} title="No channels">
            Add one, so that approvers hear of what is held without watching the queue.
          </EmptyState>
        )}
        <ul className="divide-y">
          {channels.map(({ channel, version, pending, failed }) => (
            <li key={channel.id} className="flex flex-wrap items-center gap-2 px-4 py-3 text-sm">
              <div className="min-w-0 flex-1 basis-64">
                <p className="flex flex-wrap items-center gap-2 font-medium">
                  {channel.id}
                  {pending > 0 && <Badge tone="warn">{pending} waiting</Badge>}
                  {failed > 0 && <Badge tone="bad">{failed} given up</Badge>}
                </p>
                <p className="text-muted">
                  {TYPES[channel.type]} · <UntrustedText text={addressOf(channel)} /> ·{" "}
                  {channel.topics.join(", ")}
                </p>
              </div>
              {mayEdit && (
                <>
                  {pending + failed > 0 && <SendButton retry id={channel.id} />}
                  <SendButton id={channel.id} />
                  <EditChannel {...{ channel, version, agents }} />
                  <ChangeButton
                    size="sm"
                    label="Remove"
                    title={`Remove ${channel.id}?`}
                    confirm="Sign and propose"
                    change={{ kind: "channel.remove", id: channel.id }}
                  >
                    <p>Once a second admin signs, nothing more is sent to it, including what still waits.</p>
                  </ChangeButton>
                </>
              )}
            </li>
          ))}
        </ul>
      </Card>
      {channels.length + recent.length > 0 && (
        <>
          <Filters>
            <SelectFilter
              name="channel"
              label="Channel"
              options={channels.map(({ channel }) => channel.id)}
            />
            <SelectFilter name="status" label="Status" options={STATUSES} />
          </Filters>
          <Card
            flush
            title="Latest messages"
            description="A message is tried for three days, and kept for seven."
          >
            <Table
              label="Latest messages"
              columns={columns}
              rows={recent}
              rowKey={({ id }) => id}
              empty={<EmptyState title="No messages" />}
            />
          </Card>
        </>
      )}
    </>
  );
}
