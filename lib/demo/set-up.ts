import { composeIBAN } from "ibantools";
import { deposit } from "../adapters/connectors/sandbox-ledger";
import { newSalt } from "../adapters/keys/salt";
import { softwareSigner } from "../adapters/keys/software-key";
import { attachProfile } from "../features/changes/drafts";
import { draftCharter, foundRealm } from "../features/realm/found-realm";
import { profileIn, type Profile } from "../formats/entries/profile-schemas";
import { sealPayee } from "../formats/entries/profiles";
import type { PayeeDetails } from "../kernel/catalogue/bank-account";
import type { PublicKey } from "../kernel/crypto/public-key";
import { NO_WITNESSING } from "../kernel/evidence/witnessing";
import type { Terms } from "../kernel/grants/terms";
import { money } from "../kernel/money/money";
import type { PayeeTerms } from "../kernel/payees/payee-terms";
import { orThrow } from "../kernel/refusal";
import type { Settings } from "../kernel/settings/settings";
import type { Role } from "../kernel/state";
import type { Cast } from "./cast";

// The steps with which scripted admins furnish a realm. Each throws if it is refused.

/** A well-formed IBAN at a bank that does not exist. */
export function sampleAccount(number: number, country: "DE" | "NL" | "LT" = "DE") {
  const digits = String(number).padStart(10, "0");
  const bban = { DE: `99999999${digits}`, NL: `XMPL${digits}`, LT: `999990${digits}` }[country];
  return { scheme: "iban" as const, iban: composeIBAN({ countryCode: country, bban })! };
}

export async function found(
  cast: Cast,
  name: string,
  founderNames: [string, string],
  settings: Partial<Settings> = {},
  rules?: number,
): Promise<void> {
  const { gateway, admins } = cast;
  const founder = (position: 0 | 1) => ({
    id: admins[position],
    profile: { name: founderNames[position] },
    key: cast.keyOf(admins[position]),
  });
  const draft = orThrow(
    draftCharter(gateway, {
      origin: `procura.example/${newSalt().slice(0, 8)}`,
      name,
      founders: [founder(0), founder(1)],
      logKey: gateway.keyring.ensure("log").publicKey,
      tokenKey: gateway.keyring.ensure("token").publicKey,
      recoveryKey: cast.keyOf("recovery").key,
      settings: { browserKeys: true, ...settings },
      witnessing: NO_WITNESSING,
      rules,
    }),
  );
  orThrow(
    await foundRealm(gateway, draft, [cast.sign(admins[0], draft.claim), cast.sign(admins[1], draft.claim)]),
  );
}

export async function addPerson(
  cast: Cast,
  id: string,
  profile: Profile<"person">,
  roles: Role[],
  groups: string[] = [],
): Promise<void> {
  const attachment = orThrow(attachProfile(cast.gateway.crypto, "person", profile));
  orThrow(
    await cast.change(
      { kind: "person.enrol", id, profile: attachment.digest, roles, groups, key: cast.keyOf(id) },
      [attachment],
    ),
  );
}

/** Registers an account, and opens it at the sandbox bank with `balance`. */
export async function addAccount(
  cast: Cast,
  id: string,
  profile: Profile<"account">,
  balance: string,
): Promise<void> {
  const { gateway } = cast;
  const attachment = orThrow(attachProfile(gateway.crypto, "account", profile));
  const amount = money(balance);
  orThrow(
    await cast.change({ kind: "account.set", id, details: attachment.digest, currency: amount.currency }, [
      attachment,
    ]),
  );
  await deposit(gateway.store, gateway.id, id, amount, gateway.now());
}

export type NewPayee = PayeeDetails &
  Pick<PayeeTerms, "id"> &
  Partial<Pick<PayeeTerms, "groups" | "verification" | "blocked">>;

/** Adds payees, or changes those whose ids are known. */
export async function setPayees(cast: Cast, entries: NewPayee[]): Promise<void> {
  const { crypto, tag } = await cast.gateway.sealer();
  const sealed = entries.map(
    ({ id, groups = [], verification = "call_back", blocked = false, ...details }) => {
      const attachment = orThrow(attachProfile(crypto, "payee", details));
      const terms = {
        id,
        groups,
        verification,
        blocked,
        details: attachment.digest,
        ...sealPayee(tag, profileIn<"payee">(attachment.content)),
      };
      return { attachment, terms };
    },
  );
  orThrow(
    await cast.change(
      { kind: "payees.set", payees: sealed.map(({ terms }) => terms) },
      sealed.map(({ attachment }) => attachment),
    ),
  );
}

export async function addAgent(
  cast: Cast,
  agent: { id: string; name: string; owner?: string; key?: PublicKey; models?: string[] },
): Promise<void> {
  const { owner = cast.admins[0], key = softwareSigner().publicKey, models = [], ...named } = agent;
  orThrow(await cast.change({ kind: "agent.enrol", ...named, owner, key, models }));
}

/** Resolves to the grant's id. */
export async function issueGrant(cast: Cast, agent: string, terms: Terms, parent?: string): Promise<string> {
  return orThrow(await cast.change({ kind: "grant.issue", agent, terms, parent })).id;
}
