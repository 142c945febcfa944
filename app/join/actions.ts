"use server";

import { headers } from "next/headers";
import { currentHost, gatewayOf } from "@/lib/doors/server/host";
import { CLIENT_HEADER } from "@/lib/doors/server/request-headers";
import {
  answerInvitation,
  founderStage,
  inviteeStage,
  noInvitation,
  signCharter,
  takeSeat,
} from "@/lib/features/people";
import type { Gateway } from "@/lib/features/realm";
import type { Refusal } from "@/lib/kernel/refusal";

/** These doors have no session. The invitation, `REALM.SECRET`, is what lets its holder in. */
async function invited<T>(
  invitation: string,
  verb: (gateway: Gateway, secret: string) => Promise<T | Refusal>,
) {
  const host = currentHost();
  const [realm, secret] = String(invitation).split(".");
  const gateway = gatewayOf(host, realm);
  return host.attempts<T>((await headers()).get(CLIENT_HEADER)!, async () =>
    gateway && secret ? verb(gateway, secret) : noInvitation,
  );
}

export async function stageOf(invitation: string) {
  return invited(
    invitation,
    async (gateway, secret) => (await founderStage(gateway, secret)) ?? (await inviteeStage(gateway, secret)),
  );
}

export async function offerKey(invitation: string, offered: unknown) {
  return invited(invitation, (gateway, secret) => answerInvitation(gateway, secret, offered));
}

export async function offerFounder(invitation: string, offered: unknown) {
  return invited(invitation, (gateway, secret) => takeSeat(gateway, secret, offered));
}

export async function handInCharter(invitation: string, signature: unknown) {
  return invited(invitation, (gateway, secret) => signCharter(gateway, secret, signature));
}
