import { Notice } from "@/components/ui/notice";
import { PageHeader } from "@/components/ui/page-header";
import { readQuery, type SearchParams } from "@/components/ui/query";
import { counted } from "@/components/ui/time-format";
import { signedIn } from "@/lib/doors/auth/signed-in";
import { unwrapOrRedirect } from "@/lib/doors/auth/unwrap-or-redirect";
import { LOOK_BACK_DAYS, MAX_ROWS, readGrant, readGrantables, suggestGrant } from "@/lib/features/grants";
import { MIN_USES } from "@/lib/features/grants/browser";
import { GrantForm } from "../../form/grant-form";

export const metadata = { title: "Renew a grant" };

export default async function RenewPage(props: {
  params: Promise<{ id: string }>;
  searchParams: SearchParams;
}) {
  const { gateway, caller } = await signedIn("admin");
  const { grant, version } = unwrapOrRedirect(await readGrant(gateway, caller, (await props.params).id));
  const { tighter } = await readQuery(props.searchParams);
  const suggestion = tighter ? unwrapOrRedirect(await suggestGrant(gateway, caller, grant.id)) : undefined;
  const initial = suggestion?.terms ?? grant.terms;
  const grantables = unwrapOrRedirect(await readGrantables(gateway, caller, initial));

  return (
    <>
      <PageHeader
        title={suggestion ? "Tighten this grant" : "Renew or change this grant"}
        back={{ href: `/grants/${grant.id}`, label: grant.terms.label }}
        description="It keeps its id, its usage, its children and its held intents, so the agent needs no new file."
      />
      {suggestion && (
        <Notice
          tone="accent"
          title={`Fitted to the ${counted(suggestion.uses, "action")} of the last ${LOOK_BACK_DAYS} days`}
        >
          Limits are a quarter above the most that was needed, and what went unused is left out. Add back
          anything that is needed only rarely.
        </Notice>
      )}
      {tighter && !suggestion && (
        <Notice tone="warn" title="There is no tighter grant to suggest">
          A suggestion needs between {MIN_USES} and {MAX_ROWS.toLocaleString("en")} actions in the last{" "}
          {LOOK_BACK_DAYS} days, and limits that they left room under. These are the present terms.
        </Notice>
      )}
      <GrantForm
        key={tighter}
        purpose={{ kind: "grant.renew", grant: grant.id, version }}
        parent={grant.parent?.terms}
        initial={initial}
        grantables={grantables}
      />
    </>
  );
}
