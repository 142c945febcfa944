import { FreezeButton } from "@/components/signing/freeze-button";
import { Card } from "@/components/ui/card";
import { DescriptionList, Detail } from "@/components/ui/description-list";
import { Id } from "@/components/ui/id";
import { PageHeader } from "@/components/ui/page-header";
import { signedIn } from "@/lib/doors/auth/signed-in";
import { unwrapOrRedirect } from "@/lib/doors/auth/unwrap-or-redirect";
import { keyCode } from "@/lib/features/people/browser";
import { readAs } from "@/lib/features/realm";
import { hasRole } from "@/lib/kernel/lookup";
import { DraftingKeys } from "./drafting-keys";
import { EditCalendar } from "./edit-calendar";
import { EditSettings } from "./edit-settings";
import { calendarFacts, settingsFacts } from "./facts";

export const metadata = { title: "Settings" };

export default async function SettingsPage() {
  const { gateway, caller } = await signedIn("admin", "auditor");
  const { identity, mayEdit, frozen, drafters, days, ...editable } = unwrapOrRedirect(
    await readAs(gateway, caller, ["admin", "auditor"], (state, person) => ({
      identity: state.identity!,
      mayEdit: hasRole(person, "admin"),
      frozen: state.freezes.has("realm"),
      drafters: [...state.drafters.values()],
      days: { calendar: state.calendar, version: state.versions.get("calendar") ?? 0 },
      settings: state.settings,
      version: state.versions.get("settings") ?? 0,
      groups: [...state.groups.values()],
    })),
  );

  return (
    <>
      <PageHeader title="Settings" actions={mayEdit && !frozen && <FreezeButton scope={{ of: "realm" }} />} />
      <Card
        title="How the realm works"
        description="Changing these takes two admins."
        actions={mayEdit && <EditSettings {...editable} />}
      >
        <DescriptionList>
          {Object.entries(settingsFacts(editable.settings)).map(([term, value]) => (
            <Detail key={term} term={term}>
              {value || "None"}
            </Detail>
          ))}
        </DescriptionList>
      </Card>
      <DraftingKeys gateway={gateway} drafters={drafters} mayEdit={mayEdit} />
      <Card
        title="Time zone and business days"
        description="Rules about hours and days go by these."
        actions={mayEdit && <EditCalendar {...days} />}
      >
        <DescriptionList>
          {Object.entries(calendarFacts(days.calendar)).map(([term, value]) => (
            <Detail key={term} term={term}>
              {value || "None"}
            </Detail>
          ))}
        </DescriptionList>
      </Card>
      <Card title="Charter" description="Fixed when the realm was founded.">
        <DescriptionList>
          <Detail term="Name">{identity.name}</Detail>
          <Detail term="Origin">
            <Id full value={identity.origin} label="origin" />
          </Detail>
          <Detail term="First entry">
            <Id full value={identity.genesis} label="hash" />
          </Detail>
          <Detail term="Recovery key’s code">
            <code>{keyCode(gateway.crypto, identity.recoveryKey)}</code>
          </Detail>
        </DescriptionList>
      </Card>
    </>
  );
}
