import { refuse, type Refusal } from "../../kernel/refusal";

/** The secret that a logged setting names, if it names one. */
export function namedSecret(name: string | undefined): string | undefined | Refusal {
  if (name === undefined) return undefined;
  const variable = `PROCURA_SECRET_${name}`;
  return (
    process.env[variable]?.trim() ||
    refuse("unavailable", "secret_missing", `Set the environment variable ${variable}`)
  );
}
