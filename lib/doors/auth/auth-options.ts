import type { NextAuthOptions, Session } from "next-auth";
import type { JWT } from "next-auth/jwt";
import type { Provider } from "next-auth/providers/index";
import type { PersonCaller } from "../../engine/caller";
import { callerOfSession, endSession, SESSION_SECONDS, startSession } from "../../features/people/sessions";
import { readJson } from "../../kernel/crypto/json";
import { isRefusal, refuse } from "../../kernel/refusal";
import { gatewayOf, type Host } from "../server/host";
import { CLIENT_HEADER } from "../server/request-headers";
import { personOfProof } from "./key-sign-in";
import { claimsFrom, personOfClaims } from "./provider-sign-in";

declare module "next-auth" {
  interface Session {
    caller?: PersonCaller;
  }
  interface User {
    realm?: string;
  }
}

const noRealm = refuse("absent", "not_found", "There is no such realm");

function keyProvider(host: Host): Provider {
  return {
    id: "key",
    name: "Your key",
    type: "credentials",
    credentials: { realm: {}, proof: {} },
    async authorize(credentials, { headers }) {
      const gateway = gatewayOf(host, credentials?.realm);
      const id = await host.attempts(headers?.[CLIENT_HEADER], async () => {
        const proof = readJson(String(credentials?.proof));
        if (isRefusal(proof)) return proof;
        return gateway ? personOfProof(gateway, host.secret, proof.value) : noRealm;
      });
      if (!isRefusal(id)) return { id, realm: gateway!.id };
      host.log.warn({ code: id.code, client: headers?.[CLIENT_HEADER] }, "A sign-in was refused");
      // next-auth passes a thrown error's message to the page, and has no other way to give a reason.
      throw new Error(id.message);
    },
  };
}

/** One for each realm, so that the callback's address says which realm is being entered. */
function identityProviders({ oidc, gateways }: Host): Provider[] {
  if (!oidc) return [];
  return gateways.map(({ id: realm }) => ({
    id: `oidc-${realm}`,
    name: oidc.name,
    type: "oauth",
    wellKnown: `${oidc.issuer.replace(/\/$/, "")}/.well-known/openid-configuration`,
    clientId: oidc.clientId,
    clientSecret: oidc.clientSecret,
    authorization: { params: { scope: "openid email" } },
    idToken: true,
    checks: ["pkce", "state", "nonce"],
    userinfo: {
      async request({ client, tokens }) {
        const verified = tokens as Parameters<typeof client.userinfo>[0] & { claims(): { email?: string } };
        return claimsFrom<{ email?: string }>(verified.claims(), () => client.userinfo(verified));
      },
    },
    profile: ({ sub }: { sub: string }) => ({ id: sub, realm }),
  }));
}

/** The cookie holds only a session's secret. The session itself is on the server, where it can be ended. */
export function authOptions(host: Host): NextAuthOptions {
  const sessionIn = (token: JWT | null) => {
    const gateway = gatewayOf(host, token?.realm);
    return gateway && ([gateway, String(token!.secret)] as const);
  };
  const secure = host.url.startsWith("https:");
  return {
    secret: host.secret,
    cookies: {
      // The prefix keeps a neighbouring subdomain from planting a session of its own choosing.
      sessionToken: {
        name: `${secure ? "__Host-" : ""}procura.session`,
        options: { httpOnly: true, sameSite: "lax", path: "/", secure },
      },
    },
    session: { strategy: "jwt", maxAge: SESSION_SECONDS },
    pages: { signIn: "/sign-in", signOut: "/sign-in", error: "/sign-in" },
    providers: [keyProvider(host), ...identityProviders(host)],
    callbacks: {
      async signIn({ user, account, profile }) {
        if (account?.type === "credentials") return true;
        const id = await personOfClaims(gatewayOf(host, user.realm)!, host.oidc!.issuer, profile);
        if (isRefusal(id)) {
          host.log.warn({ code: id.code }, "A sign-in was refused");
          return `/sign-in?${new URLSearchParams({ realm: user.realm!, error: id.code })}`;
        }
        user.id = id;
        return true;
      },
      async jwt({ token, user }) {
        if (!user) return token;
        const { id: person, realm } = user;
        host.log.info({ realm, person }, "Signed in");
        return { realm, secret: await startSession(gatewayOf(host, realm)!, person) };
      },
      async session({ session, token }): Promise<Session> {
        const found = sessionIn(token);
        return { expires: session.expires, caller: found && (await callerOfSession(...found)) };
      },
    },
    events: {
      async signOut({ token }) {
        const found = sessionIn(token);
        if (found) await endSession(...found);
      },
    },
    // next-auth's details can hold tokens, so only the code and the error's message are kept.
    logger: {
      error(code, details) {
        const cause = ("error" in details ? details.error : details)?.message;
        host.log[code === "JWT_SESSION_ERROR" ? "debug" : "warn"]({ code, cause }, "Signing in failed");
      },
      warn: (code) => host.log.warn({ code }, "Sign-in is misconfigured"),
      debug() {},
    },
  };
}
