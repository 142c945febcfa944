import { existsSync, readFileSync } from "node:fs";
import { trustPath } from "../../engine/data-folder";
import type { Gateway } from "../../engine/gateway";
import { whyNotReady } from "../../engine/readiness";
import { haltOf } from "../../kernel/evidence/halt";
import { hasRole } from "../../kernel/lookup";
import { isRefusal } from "../../kernel/refusal";
import type { RealmState } from "../../kernel/state";
import { parseTrust } from "../../verify/trust";
import { folderOf } from "../bank/iso20022-connector";
import { checkAgainstWitnesses } from "./witness-check";

export interface Diagnosis {
  check: string;
  /** `failed` stops payments or endangers evidence now; `warning` would matter on a bad day. */
  status: "ok" | "warning" | "failed";
  detail: string;
}

export const diagnosis = (check: string, status: Diagnosis["status"], detail: string): Diagnosis => ({
  check,
  status,
  detail,
});

function admins({ people }: RealmState): Diagnosis {
  const count = [...people.values()].filter(
    (person) => hasRole(person, "admin") && person.keys.size > 0,
  ).length;
  return count >= 2
    ? diagnosis("admins", "ok", `${count} can sign`)
    : diagnosis("admins", "failed", "Only one admin can sign. Restore another with the recovery key");
}

function tokenKey({ keyring }: Gateway, state: RealmState): Diagnosis {
  return keyring.find(state.tokenKeys[0]!.key)
    ? diagnosis("token key", "ok", "Present")
    : diagnosis("token key", "failed", "The realm's token key is not among this server's keys");
}

function clock({ realmClock }: Gateway): Diagnosis {
  const fault = realmClock.fault();
  if (fault) return diagnosis("clock", realmClock.awaitsCaller() ? "warning" : "failed", fault.message);
  return realmClock.isInQuestion()
    ? diagnosis("clock", "failed", "Two other clocks agree that this machine's is wrong")
    : diagnosis("clock", "ok", "Agrees with the realm's");
}

function authorizing(state: RealmState, time: number): Diagnosis {
  const halt = haltOf(state, time);
  if (halt) return diagnosis("authorizing", "failed", halt.message);
  return state.freezes.size > 0
    ? diagnosis("authorizing", "warning", `Frozen: ${[...state.freezes.keys()].join(", ")}`)
    : diagnosis("authorizing", "ok", "Nothing is frozen or halted");
}

function independence({ evidence: { witnessing } }: RealmState): Diagnosis {
  const own = witnessing.witnesses.filter(({ url }) => url === undefined).length;
  return witnessing.quorum > own
    ? diagnosis("witnessing", "ok", `${witnessing.quorum} of ${witnessing.witnesses.length} must cosign`)
    : diagnosis(
        "witnessing",
        "warning",
        "No outside witness has to cosign, so whoever runs this server could roll the log back",
      );
}

function trustFile({ crypto, id }: Gateway, { identity }: RealmState, folder: string): Diagnosis {
  const path = trustPath(folder, id);
  if (!existsSync(path))
    return diagnosis("trust file", "warning", `${path} is missing. The server writes it starts`);
  const trust = parseTrust(crypto, readFileSync(path));
  return !isRefusal(trust) && trust.genesis === identity!.genesis
    ? diagnosis("trust file", "ok", "Pins this realm")
    : diagnosis("trust file", "failed", `${path} does not pin this realm`);
}

async function outboxes(gateway: Gateway): Promise<Diagnosis[]> {
  const banks = [...gateway.peek().connectors.values()].filter(({ type }) => type === "iso20022");
  return Promise.all(
    banks.map(async ({ id }) => {
      const mismatch = await folderOf(gateway, id).mismatch();
      return diagnosis(`outbox ${id}`, mismatch ? "failed" : "ok", mismatch ?? "No other folder is in use");
    }),
  );
}

const STATUS_OF = { agrees: "ok", silent: "warning", ahead: "failed" } as const;

/** What could keep a realm from working, or from recovering. It changes nothing. */
export async function examineRealm(gateway: Gateway, folder: string): Promise<Diagnosis[]> {
  if (!gateway.peek().identity)
    return [
      diagnosis("charter", "warning", "Its founders have not both signed. `procura init` invites them again"),
    ];
  const findings = await gateway.read((state, time) => [
    admins(state),
    tokenKey(gateway, state),
    clock(gateway),
    authorizing(state, time),
    trustFile(gateway, state, folder),
    independence(state),
  ]);
  const fault = await whyNotReady(gateway);
  const answers = await checkAgainstWitnesses(gateway);
  return [
    ...findings,
    ...(fault ? [diagnosis("readiness", "failed", fault.message)] : []),
    ...(await outboxes(gateway)),
    ...answers.map(({ witness, standing, detail }) =>
      diagnosis(`witness ${witness}`, STATUS_OF[standing], detail),
    ),
  ];
}
