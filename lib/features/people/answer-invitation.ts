import type { Gateway } from "../../engine/gateway";
import { thumbprint } from "../../kernel/crypto/thumbprint";
import { isRefusal, parseWith, type Refusal } from "../../kernel/refusal";
import { invitations } from "./invitations";
import { keyCode } from "./key-code";
import {
  checkOfferedKey,
  invitationUsed,
  noInvitation,
  offerClaim,
  offeredKeySchema,
  type KeyRequest,
} from "./offered-key";

type InviteeStage =
  | ({ stage: "make_key"; person: string; name: string } & KeyRequest)
  | { stage: "confirm_key"; code: string; kid: string }
  | { stage: "enrolled" };

/** How far an invitation has got, for whoever holds its secret. */
export async function inviteeStage(gateway: Gateway, secret: string): Promise<InviteeStage | Refusal> {
  const { crypto } = gateway;
  const id = crypto.digest(secret);
  const invitation = await invitations.get(gateway, id);
  if (!invitation) return noInvitation;
  const { key, name, request } = invitation;
  return gateway.read(({ identity, people, settings: { host, browserKeys } }): InviteeStage => {
    if (!key) {
      const claim = offerClaim(identity!.genesis, id);
      return {
        stage: "make_key",
        person: request.id,
        name,
        realmName: identity!.name,
        host,
        browserKeys,
        claim,
      };
    }
    const kid = thumbprint(crypto, key.key);
    if (people.get(request.id)?.keys.has(kid)) return { stage: "enrolled" };
    return { stage: "confirm_key", code: keyCode(crypto, key.key), kid };
  });
}

/** An invitation takes one key, once. */
export async function answerInvitation(
  gateway: Gateway,
  secret: string,
  input: unknown,
): Promise<Refusal | undefined> {
  const id = gateway.crypto.digest(secret);
  if (!(await invitations.get(gateway, id))) return noInvitation;
  const offered = parseWith(offeredKeySchema, input);
  if (isRefusal(offered)) return offered;
  const fault = await gateway.read(({ identity, settings }) =>
    checkOfferedKey(gateway, offered, offerClaim(identity!.genesis, id), settings),
  );
  const answered =
    fault ??
    (await invitations.update(gateway, id, (invitation) => {
      if (!invitation) return noInvitation;
      return invitation.key ? invitationUsed : { ...invitation, key: offered.key };
    }));
  return isRefusal(answered) ? answered : undefined;
}
