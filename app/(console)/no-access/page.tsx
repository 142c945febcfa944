import { Lock } from "lucide-react";
import { Card } from "@/components/ui/card";
import { EmptyState } from "@/components/ui/empty-state";
import { PageHeader } from "@/components/ui/page-header";
import { signedIn } from "@/lib/doors/auth/signed-in";

export const metadata = { title: "No access" };

export default async function NoAccessPage() {
  await signedIn();
  return (
    <>
      <PageHeader title="No access" />
      <Card flush>
        <EmptyState icon={Lock} title="Your roles do not cover that">
          Nothing was changed. Two admins together can give you another role.
        </EmptyState>
      </Card>
    </>
  );
}
