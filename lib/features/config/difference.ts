import { setImmediate } from "node:timers/promises";
import type { Gateway } from "../../engine/gateway";
import { changeDefinition, parseChange, versionReplaced, type Change } from "../../kernel/all-changes";
import type { Attachment } from "../../kernel/crypto/attachment";
import { canonical } from "../../kernel/crypto/canonical";
import { isRefusal, refuse, type Refusal } from "../../kernel/refusal";
import { MAX_PARTS, type PartKind } from "../../kernel/signing/parts";
import { PENDING_CHANGE_MS, pendingChanges } from "../../kernel/signing/pending";
import { startTrial } from "../../kernel/signing/trial";
import type { RealmState } from "../../kernel/state";
import { checkAtDoor } from "../changes/check-at-door";
import { attachProfile } from "../changes/drafts";
import { sections, type Config, type SectionName } from "./all-sections";
import { faultIn } from "./fault";
import { readRealm } from "./read-realm";
import { isSame, type Comparison, type Path, type StandIns } from "./section";

export interface Difference {
  /** With no parts, the realm already matches. */
  change: Change<"config.apply">;
  attachments: Attachment[];
  /** The version of the realm that it was worked out from. */
  replaces: number;
  /** The realm as the change would leave it. */
  after: RealmState;
  notes: string[];
}

class Fault extends Error {
  constructor(readonly refusal: Refusal) {
    super(refusal.message);
  }
}

/** A file that is applied again while it waits must give the same dates, or it would be drafted twice. */
function asOfIn(state: RealmState, time: number): number {
  const waiting = [...pendingChanges(state).values()].flatMap(({ change }) =>
    change.kind === "config.apply" && change.asOf <= time && time < change.asOf + PENDING_CHANGE_MS
      ? change.asOf
      : [],
  );
  const isSpent = (asOf: number) => [...state.grants.values()].some(({ terms }) => terms.notBefore === asOf);
  return waiting.findLast((asOf) => !isSpent(asOf)) ?? time;
}

/** A change's field, without the name under which the change holds the item. */
function withinItem(change: Change, field: string[]): string[] {
  const holds = Object.keys(change).length === 2 && field.length > 1;
  return holds ? field.slice(1) : field;
}

/** What would bring the realm into line with the file, as one change. Changes nothing. */
export async function differenceFrom(
  gateway: Gateway,
  config: Config,
  standIns: StandIns = {},
): Promise<Difference | Refusal> {
  const { crypto, policy } = gateway;
  const realm = await readRealm(gateway);
  const { state, time } = realm;
  if (state.rules < 2)
    return refuse(
      "conflict",
      "rules_too_old",
      "Start the server once, so that the realm moves to the present rules",
    );
  const change: Difference["change"] = { kind: "config.apply", asOf: asOfIn(state, time), parts: [] };
  const attachments: Attachment[] = [];
  const notes: string[] = [];
  const trial = startTrial(state, { crypto, policy, time });

  function comparisonFor(section: SectionName): Comparison {
    const fault = (path: Path, message: string) => new Fault(faultIn([section, ...path], message));
    return {
      ...realm,
      ...standIns,
      asOf: change.asOf,
      fault,
      note: (message) => void notes.push(message),
      attach(kind, profile, held) {
        if (held && isSame(realm.profile(kind, held), profile)) return held;
        const attachment = attachProfile(crypto, kind, profile);
        if (isRefusal(attachment)) throw fault([], attachment.message);
        attachments.push(attachment);
        return attachment.digest;
      },
      add(given, path) {
        const part = parseChange(given);
        const refusal = isRefusal(part)
          ? part
          : (checkAtDoor(gateway, state, part) ?? trial.tryPart(changeDefinition(part), part));
        if (refusal) {
          const field = refusal.field?.split(".") ?? [];
          const place = Array.isArray(path) ? [...path, ...withinItem(given, field)] : path(field);
          throw fault(place, refusal.message.replace(`${refusal.field}: `, ""));
        }
        if (change.parts.push(part as Change<PartKind>) > MAX_PARTS)
          throw fault([], `One change has at most ${MAX_PARTS} parts. Apply the file in steps`);
        return crypto.digest(canonical(part));
      },
    };
  }

  try {
    for (const [name, section] of sections) {
      if (config[name] !== undefined) await section.compare(config[name], comparisonFor(name), config);
      await setImmediate();
    }
  } catch (error) {
    if (error instanceof Fault) return error.refusal;
    throw error;
  }
  const broken = trial.finish();
  if (broken)
    return faultIn(
      [config.operations ? "operations" : "attributes"],
      `${broken.message}. Change \`rules\` too`,
    );
  return { change, attachments, replaces: versionReplaced(state, change), after: state, notes };
}
