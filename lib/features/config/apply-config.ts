import type { Gateway } from "../../engine/gateway";
import { isRefusal, type Refusal } from "../../kernel/refusal";
import type { Author, RealmState } from "../../kernel/state";
import { submitDraft } from "../changes/submit-draft";
import type { Config } from "./all-sections";
import { differenceFrom } from "./difference";
import { changesIn, type Outcome } from "./outcome";
import type { StandIns } from "./section";

interface ApplyOptions extends StandIns {
  /** Find the difference, and draft nothing. */
  check?: boolean | undefined;
  /** Runs before anything is drafted, with the realm as the change would leave it. */
  prepare?(after: RealmState): void;
}

/** Drafts a realm file's difference from the realm, for two admins to sign. */
export async function applyConfig(
  gateway: Gateway,
  author: Author,
  config: Config,
  { check, prepare, ...standIns }: ApplyOptions = {},
): Promise<Outcome | Refusal> {
  const difference = await differenceFrom(gateway, config, standIns);
  if (isRefusal(difference)) return difference;
  const { change, attachments, replaces, after, notes } = difference;
  const changes = change.parts.flatMap((part) => changesIn(part, after));
  if (check || changes.length === 0) return { changes, notes };
  prepare?.(after);
  const draft = await submitDraft(gateway, author, change, { attachments, replaces, topic: "realm file" });
  return isRefusal(draft) ? draft : { changes, notes, draft };
}
