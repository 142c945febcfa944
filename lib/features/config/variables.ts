import { isRefusal, type Refusal } from "../../kernel/refusal";
import { faultIn } from "./fault";
import { isFields, type Fields } from "./section";

// Only variables with this prefix are read, so an edit to the file cannot copy a pipeline's secrets into the log.
const PREFIX = "PROCURA_VAR_";
const PLACEHOLDER = /\$(\$?)\{vars\.([^}]*)\}/g;
const WHOLE = /^\$\{vars\.([^}]*)\}$/;
const MAX_DEPTH = 64;

type Place = string[];

/** Changes every text in a value, and stops at the first refusal. */
function mapTexts(
  value: unknown,
  change: (text: string, place: Place) => unknown,
  place: Place = [],
): { value: unknown } | Refusal {
  if (place.length > MAX_DEPTH)
    return faultIn(place.slice(0, 2), "This holds itself, or is nested too deeply");
  if (typeof value === "string") return { value: change(value, place) };
  if (typeof value !== "object" || value === null) return { value };
  const entries: [string, unknown][] = [];
  for (const [name, member] of Object.entries(value)) {
    const mapped = mapTexts(member, change, [...place, name]);
    if (isRefusal(mapped)) return mapped;
    entries.push([name, mapped.value]);
  }
  return { value: Array.isArray(value) ? entries.map(([, member]) => member) : Object.fromEntries(entries) };
}

/** A variable that stands alone can be a key, a list or a number too. */
function typed(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return text;
  }
}

/** The file without `vars`, and with each `${vars.NAME}` replaced from the environment or else from `vars`. */
export function withVariables(file: unknown, environment: NodeJS.ProcessEnv): { value: unknown } | Refusal {
  // A step that failed to write the file leaves it empty, and `--check` must not then report no difference.
  if (file == null) return faultIn([], "The file is empty. `procura config` writes one to start from");
  if (!isFields(file)) return { value: file };
  const { vars, ...rest } = file;
  const defaults = vars ?? {};
  if (!isFields(defaults))
    return faultIn(["vars"], "Give names with their values, as in `SHOP_URL: https://…`");
  let fault: Refusal | undefined;

  function valueOf(name: string, place: Place, isWhole: boolean): unknown {
    const given = environment[PREFIX + name];
    if (given) return isWhole ? typed(given) : given;
    const value = Object.hasOwn(defaults as Fields, name) ? (defaults as Fields)[name] : null;
    // A pipeline sets a variable that it lacks to nothing, and the default would then be another realm's.
    if (given === "") fault ??= faultIn(place, `${PREFIX}${name} is set, but empty`);
    else if (value === null) fault ??= faultIn(place, `Set ${PREFIX}${name}, or give ${name} under \`vars\``);
    else if (!isWhole && typeof value === "object")
      fault ??= faultIn(place, `${name} is not text, so it must stand alone`);
    return value;
  }

  const filled = mapTexts(rest, (text, place) => {
    const [, alone] = WHOLE.exec(text) ?? [];
    if (alone !== undefined) return valueOf(alone, place, true);
    return text.replace(PLACEHOLDER, (whole, escaped: string, name: string) =>
      escaped ? whole.slice(1) : String(valueOf(name, place, false)),
    );
  });
  return fault ?? filled;
}

/** Text in a realm that looks like a variable is written with a second `$`, and so stays text. */
export const withoutVariables = (file: Fields) =>
  (mapTexts(file, (text) => text.replace(/\$\{vars\.[^}]*\}/g, (found) => `$${found}`)) as { value: Fields })
    .value;
