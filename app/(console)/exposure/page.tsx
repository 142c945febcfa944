import { ExposureCard } from "@/components/exposure/exposure-card";
import { Live } from "@/components/ui/live";
import { PageHeader } from "@/components/ui/page-header";
import { readQuery, type SearchParams } from "@/components/ui/query";
import { signedIn } from "@/lib/doors/auth/signed-in";

export const metadata = { title: "Worst case" };

export default async function ExposurePage({ searchParams }: { searchParams: SearchParams }) {
  const session = await signedIn("admin", "auditor");
  return (
    <>
      <PageHeader title="Worst case" description="What could leave if every agent turned against you." />
      <ExposureCard {...session} scope={{ of: "realm" }} query={await readQuery(searchParams)} />
      <Live />
    </>
  );
}
