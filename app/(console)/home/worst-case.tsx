import { AdviceList } from "@/components/exposure/advice-list";
import { FigureList } from "@/components/exposure/figures";
import { ButtonLink } from "@/components/ui/button";
import { Card, Stat } from "@/components/ui/card";
import type { SignedIn } from "@/lib/doors/auth/signed-in";
import { unwrapOrRedirect } from "@/lib/doors/auth/unwrap-or-redirect";
import { readExposure } from "@/lib/features/grants";

export async function WorstCase({ gateway, caller }: SignedIn) {
  const { outlook, advice } = unwrapOrRedirect(await readExposure(gateway, caller, { of: "realm" }));
  return (
    <Card
      title="Worst-case unattended loss"
      description="The most that all agents together can commit with no person’s approval."
      actions={
        <ButtonLink size="sm" href="/exposure">
          Over time
        </ButtonLink>
      }
    >
      <Stat label="In a day">
        <FigureList figures={outlook.day} />
      </Stat>
      {advice.length > 0 && <AdviceList advice={advice} />}
    </Card>
  );
}
