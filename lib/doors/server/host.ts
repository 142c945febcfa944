import type { Logger } from "pino";
import type { DemoDesk } from "../../demo/visitors";
import type { Gateway } from "../../engine/gateway";
import type { Attempts } from "./attempts";

/** What the process serves. The console finds it here, so its server actions share the API's gateways. */
export interface Host {
  gateways: Gateway[];
  /** The data folder. */
  folder: string;
  /** Where people reach the console. */
  url: string;
  /** Present only under `procura demo`. */
  demo?: DemoDesk | undefined;
  oidc?: IdentityProvider | undefined;
  /** Seals session cookies and sign-in challenges. */
  secret: string;
  attempts: Attempts;
  log: Logger;
}

export interface IdentityProvider {
  name: string;
  issuer: string;
  clientId: string;
  clientSecret: string;
}

export function gatewayOf({ gateways }: Host, realm: unknown): Gateway | undefined {
  return gateways.find(({ id }) => id === realm);
}

// Next bundles its own copy of each module, so only a global is shared with it.
const HOST = Symbol.for("procura.host");
const shared = globalThis as { [HOST]?: Host };

export function setHost(host: Host): void {
  shared[HOST] = host;
}

export function currentHost(): Host {
  const host = shared[HOST];
  if (!host) throw new Error('The console runs only inside "procura start" or "procura demo"');
  return host;
}
