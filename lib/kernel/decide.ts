import { noteStrike, withTrip } from "./agents/breaker";
import { noteDenial } from "./agents/denials";
import { commandDefinition, type Command, type Entry } from "./all-commands";
import type { ApplyContext, Context } from "./command";
import { compiled } from "./crypto/compiled";
import { authorizes, haltOf } from "./evidence/halt";
import { timeAfter } from "./evidence/set-clock";
import type { Status } from "./intents/status";
import { isTransition } from "./intents/transitions";
import { isRefusal, parseWith, refuse, type Refusal } from "./refusal";
import type { RealmState } from "./state";
import { existsIn } from "./versions/version";

const unknownCommand = refuse("invalid", "unknown_command", "There is no such command");

/** The entry that a command would make next, or why it makes none. Changes nothing. */
export function decide(
  state: RealmState,
  prev: string | null,
  input: Command,
  context: Context,
): Entry | Refusal {
  const { time } = context;
  const definition = commandDefinition(input.kind);
  if (!definition) return unknownCommand;
  const command = parseWith(compiled(definition.schema), input, "invalid_command");
  if (isRefusal(command)) return command;
  if (!state.identity && command.kind !== "realm.found")
    return refuse("unavailable", "not_founded", "The realm has not been founded yet");
  const v = definition.begins?.(command, context.objects) ?? state.rules;
  if (!existsIn(v, definition)) return unknownCommand;
  if (time < state.time) return refuse("conflict", "time_reversed", "Realm time never goes backwards");

  const outcome = definition.decide(state, command, context);
  if (isRefusal(outcome)) return outcome;
  const { status } = outcome as { status?: Status };
  const intent = definition.intent?.(command);
  if (intent && status && !isTransition(v, command.kind, state.intents.get(intent)?.status ?? "new", status))
    return refuse("conflict", "illegal_transition", `No ${command.kind} can make this intent ${status}`);
  const halt = authorizes({ command, outcome }) && haltOf(state, time);
  if (halt) return halt;
  const type = typeof definition.type === "string" ? definition.type : definition.type(command, outcome);
  return {
    index: state.size,
    prev,
    v,
    time,
    type,
    intent,
    command,
    outcome: withTrip(state, { command, outcome, time }),
  } as Entry;
}

/** Folds an entry into the state, in place. */
export function apply(state: RealmState, entry: Entry, context: ApplyContext): void {
  if (entry.v !== state.rules) {
    state.rules = entry.v;
    state.rulesPeriods.push({ version: entry.v, from: entry.index });
  }
  noteStrike(state, entry);
  commandDefinition(entry.command.kind)!.apply(state, entry, context);
  noteDenial(state, entry);
  state.size = entry.index + 1;
  state.time = timeAfter(entry);
  if (entry.type === "log.witnessed" || entry.type === "log.exported") return;
  state.evidence.lastWork = entry.index;
  // It uses up a rate, on which no other decision rests.
  if (entry.type === "tool.called") return;
  const changed = entry.intent === undefined ? state : state.intents.get(entry.intent);
  if (changed) changed.changedAt = entry.index;
}

/** The history keys that must be loaded before a command is decided. */
export function readsOf(state: RealmState, command: Command): string[] {
  return commandDefinition(command.kind)?.reads?.(state, command) ?? [];
}

/** The digests of the attachments that an entry names. */
export function attachmentsOf(command: Command, objects: ApplyContext["objects"]): string[] {
  return (commandDefinition(command.kind)!.attachments?.(command, objects) ?? []).filter(
    (digest) => digest !== undefined,
  );
}
