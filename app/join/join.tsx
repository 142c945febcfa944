"use client";

import { useQuery } from "@tanstack/react-query";
import { useSyncExternalStore } from "react";
import { ButtonLink } from "@/components/ui/button";
import { Notice } from "@/components/ui/notice";
import { Standalone } from "@/components/ui/standalone";
import { isRefusal, type Refusal } from "@/lib/kernel/refusal";
import { handInCharter, offerFounder, offerKey, stageOf } from "./actions";
import { CharterSummary, SignCharter } from "./charter";
import { madeHere, MakeKey } from "./make-key";

function onHashChange(notify: () => void) {
  addEventListener("hashchange", notify);
  return () => removeEventListener("hashchange", notify);
}

/** The secret is in the link's fragment, which a browser sends to no server and so to no access log. */
const useInvitation = () =>
  useSyncExternalStore(
    onHashChange,
    () => location.hash.slice(1),
    () => undefined,
  );

const KEEP_OPEN = "This page moves on by itself. You can also close it and open your link again later.";

export function Join() {
  const invitation = useInvitation();
  const {
    data: view,
    isError,
    refetch,
  } = useQuery({
    queryKey: ["invitation", invitation],
    queryFn: () => stageOf(invitation!),
    enabled: invitation !== undefined,
    refetchInterval: ({ state: { data } }) => (isRefusal(data) || data?.stage === "enrolled" ? false : 1500),
  });

  const through =
    (action: (invitation: string, input: unknown) => Promise<Refusal | undefined>) =>
    async (input: unknown) =>
      (await action(invitation!, input)) ?? void (await refetch());

  if (!view)
    return <Standalone title={isError ? "The server is not answering" : "Opening your invitation…"} />;
  if (isRefusal(view))
    return <Standalone title="This invitation cannot be used" description={`${view.message}.`} />;

  switch (view.stage) {
    case "make_key":
      return (
        <Standalone
          title={`Welcome, ${view.name}`}
          description={`Make the key with which you will sign in to ${view.realmName} and sign what you decide. There is no password.`}
        >
          <MakeKey request={view} invitee={view} offer={through(offerKey)} />
        </Standalone>
      );
    case "confirm_key":
      if (!madeHere(view.kid)) {
        return (
          <Standalone title="This invitation has been used">
            <Notice tone="warn">
              Its key was not made in this browser. If you made it elsewhere, open the link there. If you did
              not, tell the admin who invited you at once.
            </Notice>
          </Standalone>
        );
      }
      return (
        <Standalone
          title="Give this code to your admin"
          description="Read it out in person or on a call. Two admins then sign for your key."
        >
          <output
            aria-label="Key code"
            className="block rounded-lg border bg-surface p-4 text-center font-mono text-xl"
          >
            {view.code}
          </output>
          <p className="text-sm text-muted">{KEEP_OPEN}</p>
        </Standalone>
      );
    case "take_seat":
      return (
        <Standalone
          title={`Set up ${view.realmName}`}
          description="You are one of its two founding admins. First each of you makes a key; then you both sign the charter."
        >
          <MakeKey request={view} offer={through(offerFounder)} />
        </Standalone>
      );
    case "await_founder":
      return <Standalone title="Waiting for the other founder’s key" description={KEEP_OPEN} />;
    case "sign_charter":
      return (
        <Standalone
          title="Sign the charter"
          description="Check both key codes with the other founder, in person or on a call."
        >
          <CharterSummary draft={view.charter} />
          <SignCharter draft={view.charter} person={view.person} handIn={through(handInCharter)} />
        </Standalone>
      );
    case "await_signature":
      return (
        <Standalone title="Waiting for the other founder’s signature" description={KEEP_OPEN}>
          <CharterSummary draft={view.charter} />
        </Standalone>
      );
    case "enrolled":
      return (
        <Standalone title="Your key is enrolled">
          <ButtonLink variant="primary" href={`/sign-in?realm=${invitation!.split(".")[0]}`}>
            Go to sign-in
          </ButtonLink>
        </Standalone>
      );
  }
}
