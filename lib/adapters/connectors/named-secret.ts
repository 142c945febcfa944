import { refuse, type Refusal } from "../../kernel/refusal";
import { secretIn } from "../secret-files";

/** The secret that a logged setting names, if it names one. */
export function namedSecret(name: string | undefined): string | undefined | Refusal {
  if (name === undefined) return undefined;
  const variable = `PROCURA_SECRET_${name}`;
  return (
    secretIn(variable) ?? refuse("unavailable", "secret_missing", `Set the environment variable ${variable}`)
  );
}
