import { changeIn } from "../../formats/entries/changes";
import { termsSetBy } from "../../formats/entries/grant-terms";
import { partsOf } from "../../kernel/all-changes";
import { isEntry, type Entry } from "../../kernel/all-commands";
import type { Contents } from "../../kernel/crypto/attachment";
import { canonical } from "../../kernel/crypto/canonical";
import type { Primitives } from "../../kernel/crypto/primitives";
import { grantNamed } from "../../kernel/lookup";
import type { RealmState } from "../../kernel/state";
import type { StopItems } from "../../kernel/stops/stop";
import { hear } from "../simulation/model/hear";
import type { Model } from "../simulation/model/model";
import { amendmentOf, boundsOf } from "./amendments";

/** An entry, and the state from which only names are taken: what an operation's parameters are, and a grant's id. */
export interface Told {
  crypto: Primitives;
  entry: Entry;
  objects: Contents | undefined;
  state: RealmState;
}

function tellChange(model: Model, { crypto, objects, state }: Told, entry: Entry<"change.sign">): void {
  const change = changeIn(entry, objects)!;
  const amendment = amendmentOf(crypto, change);
  if (!amendment) return;
  const { change: id, signature } = entry.command;
  const { made: isMade } = entry.outcome;
  hear(model, { is: "signed", person: signature.person, id, amendment, isMade }, entry.time);
  for (const part of isMade ? partsOf(change) : []) {
    // In the simulation only agents narrow grants, so its model has no word for an admin doing so.
    if (part.kind === "grant.issue" && part.parent !== undefined)
      model.grants.get(crypto.digest(canonical(part)))!.parent = grantNamed(state, part.parent)!.id;
  }
}

/** Tells the model who holds what authority, and who stopped or approved what. */
export function tellAuthority(model: Model, told: Told): unknown {
  const { crypto, entry, objects } = told;
  const { time } = entry;
  if (isEntry(entry, "realm.found"))
    return hear(model, { is: "founded", admins: entry.command.signatures.map(({ person }) => person) }, time);
  if (isEntry(entry, "change.sign")) return tellChange(model, told, entry);
  if (isEntry(entry, "grant.delegate")) {
    const bounds = boundsOf(termsSetBy(crypto, entry, objects)[0]!.terms);
    return hear(model, { is: "delegated", ...entry.outcome, key: entry.outcome.agent, bounds }, time);
  }
  if (isEntry(entry, "intent.vote") && model.requests.has(entry.intent!)) {
    const { decision, signature } = entry.command;
    const is = decision === "approve" ? "approved" : "stopped";
    return hear(model, { is, person: signature.person, ids: [entry.intent!] }, time);
  }
  // A stop that names something which its signer may not stop does not say what it reached.
  if (!isEntry(entry, "stop") || entry.outcome.barred > 0) return undefined;
  const items = JSON.parse(objects![entry.command.items]!) as Partial<StopItems>;
  return hear(
    model,
    { is: "stopped", person: entry.command.signature.person, ids: Object.values(items).flat() },
    time,
  );
}
