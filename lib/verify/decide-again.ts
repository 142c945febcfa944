import type { Entry } from "../kernel/all-commands";
import type { Context } from "../kernel/command";
import { canonical } from "../kernel/crypto/canonical";
import { draft, type RealmLog } from "../kernel/realm-log";
import { isRefusal } from "../kernel/refusal";
import { RULES_VERSION } from "../kernel/versions/version";
import type { ReadLine } from "./bundle";
import { incomplete, invalid, type Finding } from "./report";

const SIGNATURE_CODE = /signature|signer|bad_token/;

type Ruled = { status?: string; grounds?: { code: string }[]; obligations?: { code: string }[] };

/** The path of the first member in which two JSON values differ. */
function firstDifference(logged: unknown, due: unknown, path: string[] = []): string[] | undefined {
  if (typeof logged !== "object" || typeof due !== "object" || !logged || !due)
    return logged === due ? undefined : path;
  for (const name of new Set([...Object.keys(due), ...Object.keys(logged)])) {
    const found = firstDifference(Reflect.get(logged, name), Reflect.get(due, name), [...path, name]);
    if (found) return found;
  }
  return undefined;
}

function wrongDecision(logged: Entry, due: Entry): Finding {
  const { index } = due;
  const { status, grounds, obligations }: Ruled = due.outcome as Ruled;
  const claimed = (logged.outcome as Ruled | undefined)?.status;
  if (status !== claimed && typeof claimed === "string") {
    const rule = (grounds ?? obligations)?.[0]?.code;
    const message = `The log says ${claimed}, but the rules say ${status}${rule ? ` (${rule})` : ""}`;
    return { ...invalid("decisions", index, "wrong_decision", message), rule };
  }
  const rule = (
    firstDifference(logged.outcome, due.outcome, ["outcome"]) ?? firstDifference(logged, due)
  )?.join(".");
  if (rule === undefined)
    return invalid("decisions", index, "not_canonical", "The entry is not in RFC 8785 form");
  return {
    ...invalid(
      "decisions",
      index,
      "wrong_decision",
      `The entry's ${rule} does not follow from the log before it`,
    ),
    rule,
  };
}

/** Runs the entry's command through the gateway's own `decide`, which must write the very same entry. */
export function decideAgain(
  realmLog: RealmLog,
  { entry, leaf }: ReadLine,
  context: Context,
): Finding | undefined {
  const { index } = entry;
  if (entry.v > RULES_VERSION) {
    return incomplete(
      "decisions",
      index,
      "unknown_rules",
      `Rules of version ${entry.v} need a newer verifier`,
    );
  }
  const due = draft(realmLog, entry.command, context);
  if (isRefusal(due)) {
    const check = SIGNATURE_CODE.test(due.code) ? "signatures" : "decisions";
    return invalid(check, index, due.code, `The rules refuse this ${entry.command.kind}: ${due.message}`);
  }
  return due.leaf === leaf ? undefined : wrongDecision(entry, JSON.parse(canonical(due.entry)) as Entry);
}
