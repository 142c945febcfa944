import { Notice } from "@/components/ui/notice";
import { queryHref, readQuery, type SearchParams } from "@/components/ui/query";
import { Standalone } from "@/components/ui/standalone";
import { Tabs } from "@/components/ui/tabs";
import { currentHost, gatewayOf } from "@/lib/doors/server/host";
import { Personas } from "./personas";
import { WaysIn } from "./ways-in";
import { Welcome } from "./welcome";

export const metadata = { title: "Sign in" };

// Only codes come through the address bar, so that a link cannot put its own words on this page.
const ERRORS = new Map([
  [
    "email_unverified",
    "Your identity provider gave no verified email address. With Entra ID, an admin must add the claims email and xms_edov to the ID token.",
  ],
  ["email_unknown", "No one active person in this realm has your email address. Ask an admin to check it."],
  [
    "account_changed",
    "Your email address has moved to another account at your identity provider. Use your passkey.",
  ],
]);

/** A path on this site, and never an address that a browser would read as another's. */
const localPath = (path = "") => (/^\/(?!\/)[!-[\]-~]*$/.test(path) ? path : "/");

export default async function SignInPage({ searchParams }: { searchParams: SearchParams }) {
  const query = await readQuery(searchParams);
  const host = currentHost();
  const { demo, gateways, oidc } = host;
  const gateway = gatewayOf(host, query.realm) ?? gateways[0]!;
  const { name, settings } = await gateway.read(({ identity, settings }) => ({
    name: identity?.name,
    settings,
  }));
  const entrance = { realm: gateway.id, host: settings.host, next: localPath(query.next) };
  const realms = gateways.map((realm) => ({
    href: queryHref({ realm: realm.id, next: query.next }),
    label: realm.peek().identity?.name ?? realm.id,
    current: realm === gateway,
  }));

  const waysIn = (
    <>
      {realms.length > 1 && <Tabs label="Realms" tabs={realms} />}
      {query.error && (
        <Notice tone="bad">
          {ERRORS.get(query.error) ?? "Signing in failed. The server’s log says why."}
        </Notice>
      )}
      {demo && <Personas personas={demo.personas} entrance={entrance} />}
      {name ? (
        <WaysIn
          entrance={entrance}
          offerBrowserKeys={settings.browserKeys && !demo}
          provider={oidc?.name}
          secondary={Boolean(demo)}
        />
      ) : (
        <p className="text-muted">
          Each founding admin opens the invitation that <code>procura init</code> printed for them.
        </p>
      )}
    </>
  );

  if (demo?.tour && name) {
    return (
      <Welcome bank={name} entrance={entrance}>
        {waysIn}
      </Welcome>
    );
  }
  return (
    <Standalone
      title={name ? `Sign in to ${name}` : "This realm has not been founded yet"}
      description={
        demo && "Everybody here is invented. Choose one, and this browser gets a signing key in their name."
      }
    >
      {waysIn}
    </Standalone>
  );
}
