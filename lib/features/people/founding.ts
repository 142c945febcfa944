import { newSalt } from "../../adapters/keys/salt";
import type { Gateway } from "../../engine/gateway";
import { canonical } from "../../kernel/crypto/canonical";
import { isRefusal, parseWith, refuse, type Refusal } from "../../kernel/refusal";
import type { Settings } from "../../kernel/settings/settings";
import { personSignatureSchema, type PersonSignature } from "../../kernel/signing/signature";
import { checkSignature } from "../../kernel/signing/signers";
import {
  draftCharter,
  foundRealm,
  type CharterDraft,
  type Founder,
  type Founding,
} from "../realm/found-realm";
import { accessRecords } from "./access-records";
import {
  checkOfferedKey,
  INVITATION_MS,
  invitationUsed,
  noInvitation,
  offerClaim,
  offeredKeySchema,
  type KeyRequest,
} from "./offered-key";
import { personFormSchema } from "./person-form";

// Each of two founders makes a key, and then both sign the charter that names the two keys.

type Plan = Omit<Founding, "founders"> & { settings: Settings };

interface Seat {
  /** The digest of the invitation's secret. */
  invitation: string;
  founder?: Founder;
  signature?: PersonSignature;
}

interface Ceremony {
  plan: Plan;
  seats: Seat[];
  charter?: CharterDraft;
  expires: number;
}

const ceremonies = accessRecords<Ceremony>("founding");
const ONLY = "only";

const founderSchema = offeredKeySchema.extend(
  personFormSchema.pick({ id: true, name: true, email: true }).shape,
);

type FounderStage =
  | ({ stage: "take_seat" } & KeyRequest)
  | { stage: "await_founder" }
  | { stage: "sign_charter"; charter: CharterDraft; person: string }
  | { stage: "await_signature"; charter: CharterDraft }
  | { stage: "enrolled" };

/** Resolves to the two invitations' secrets. Any earlier invitations to found this realm stop working. */
export async function inviteFounders(gateway: Gateway, plan: Plan): Promise<string[]> {
  const secrets = [newSalt(), newSalt()];
  const seats = secrets.map((secret) => ({ invitation: gateway.crypto.digest(secret) }));
  await ceremonies.put(gateway, ONLY, { plan, seats, expires: gateway.now() + INVITATION_MS });
  return secrets;
}

const seatOf = ({ crypto }: Gateway, ceremony: Ceremony | undefined, secret: string) =>
  ceremony?.seats.find(({ invitation }) => invitation === crypto.digest(secret));

/** A signature that has run out while the other founder was away has to be made again. */
const liveSignature = (gateway: Gateway, { signature }: Seat) =>
  signature && signature.expires > gateway.now() ? signature : undefined;

/** Undefined unless the secret is a founder's. */
export async function founderStage(gateway: Gateway, secret: string): Promise<FounderStage | undefined> {
  const ceremony = await ceremonies.get(gateway, ONLY);
  const seat = seatOf(gateway, ceremony, secret);
  if (!ceremony || !seat) return undefined;
  if (await gateway.read(({ identity }) => identity !== undefined)) return { stage: "enrolled" };
  const { plan, charter, seats } = ceremony;
  if (!seat.founder) {
    const { host, browserKeys } = plan.settings;
    return {
      stage: "take_seat",
      realmName: plan.name,
      host,
      browserKeys,
      claim: offerClaim(null, seat.invitation),
    };
  }
  if (!charter) return { stage: "await_founder" };
  // If both have signed and the realm is still not founded, that write failed, and signing retries it.
  const waiting = liveSignature(gateway, seat) && !seats.every((each) => liveSignature(gateway, each));
  return waiting
    ? { stage: "await_signature", charter }
    : { stage: "sign_charter", charter, person: seat.founder.id };
}

async function atSeat(
  gateway: Gateway,
  secret: string,
  change: (ceremony: Ceremony, seat: Seat) => Refusal | void,
) {
  if (!(await founderStage(gateway, secret))) return noInvitation;
  return ceremonies.update(gateway, ONLY, (ceremony) => {
    const seat = seatOf(gateway, ceremony, secret);
    return ceremony && seat ? (change(ceremony, seat) ?? ceremony) : noInvitation;
  });
}

export async function takeSeat(
  gateway: Gateway,
  secret: string,
  input: unknown,
): Promise<Refusal | undefined> {
  const result = await atSeat(gateway, secret, (ceremony, seat) => {
    if (seat.founder) return invitationUsed;
    const offered = parseWith(founderSchema, input);
    if (isRefusal(offered)) return offered;
    const fault = checkOfferedKey(
      gateway,
      offered,
      offerClaim(null, seat.invitation),
      ceremony.plan.settings,
    );
    if (fault) return fault;

    const { id, name, email, key } = offered;
    const other = ceremony.seats.find(({ founder }) => founder)?.founder;
    if (other?.id === id) return refuse("conflict", "already_exists", "The other founder has this id", "id");
    if (other && canonical(other.key.key) === canonical(key.key))
      return refuse("conflict", "already_exists", "The other founder has this key");
    seat.founder = { id, profile: { name, email }, key };
    if (!other) return;
    const founders = ceremony.seats.map(({ founder }) => founder) as [Founder, Founder];
    const charter = draftCharter(gateway, { ...ceremony.plan, founders });
    if (isRefusal(charter)) return charter;
    ceremony.charter = charter;
  });
  return isRefusal(result) ? result : undefined;
}

/** The second signature writes the realm's first entry. */
export async function signCharter(
  gateway: Gateway,
  secret: string,
  input: unknown,
): Promise<Refusal | undefined> {
  const ceremony = await atSeat(gateway, secret, ({ charter, plan }, seat) => {
    if (!charter || !seat.founder) return refuse("conflict", "no_charter", "Both founders need a key first");
    const signature = parseWith(personSignatureSchema, input);
    if (isRefusal(signature)) return signature;
    seat.signature = { ...signature, person: seat.founder.id };
    const context = { crypto: gateway.crypto, time: gateway.now() };
    return checkSignature(seat.founder.key, charter.claim, signature, plan.settings, context);
  });
  if (isRefusal(ceremony)) return ceremony;
  const [first, second] = ceremony.seats.map((seat) => liveSignature(gateway, seat));
  const founded = first && second && (await foundRealm(gateway, ceremony.charter!, [first, second]));
  return isRefusal(founded) ? founded : undefined;
}
