import { Card } from "@/components/ui/card";
import { PageHeader } from "@/components/ui/page-header";
import { readQuery, type SearchParams } from "@/components/ui/query";
import { signedIn } from "@/lib/doors/auth/signed-in";
import { unwrapOrRedirect } from "@/lib/doors/auth/unwrap-or-redirect";
import { readGrantables } from "@/lib/features/grants";
import { TaskForm } from "./task-form";

export const metadata = { title: "Grant a task" };

export default async function TaskPage({ searchParams }: { searchParams: SearchParams }) {
  const { gateway, caller } = await signedIn("admin");
  const { agent } = await readQuery(searchParams);
  const grantables = unwrapOrRedirect(await readGrantables(gateway, caller, undefined));
  return (
    <>
      <PageHeader
        title="Grant a task"
        back={{ href: "/grants", label: "Grants" }}
        description="The agent may pay these payees up to the total with nobody asked, unless a rule or a budget holds a payment. It needs no new file."
      />
      <Card className="max-w-2xl">
        <TaskForm grantables={grantables} agent={agent} />
      </Card>
    </>
  );
}
