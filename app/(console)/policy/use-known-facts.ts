import { useQuery } from "@tanstack/react-query";
import { PlainError } from "@/components/ui/plain-error";
import type { KnownFacts, TrialNames, Vocabulary } from "@/lib/features/policy";
import { paramOfType } from "@/lib/kernel/catalogue/operation";
import { parseMoney } from "@/lib/kernel/money/money";
import type { Trial } from "@/lib/kernel/policy/cases";
import { isRefusal } from "@/lib/kernel/refusal";
import { readKnownFacts } from "./actions";

function namesIn({ agent, operation: name, params }: Trial, { operations }: Vocabulary): TrialNames {
  const operation = operations.find((one) => one.name === name);
  const given = (type: "payee" | "account" | "money") =>
    params[(operation && paramOfType(operation, type)) ?? ""] as string | undefined;
  const amount = parseMoney(given("money") ?? "");
  const currency = isRefusal(amount) ? undefined : amount.currency;
  return { agent, operation: name, payee: given("payee"), account: given("account"), currency };
}

/** What the realm knows of the agent, account and payee that a trial names. */
export function useKnownFacts(trial: Trial, vocabulary: Vocabulary) {
  const names = namesIn(trial, vocabulary);
  const { data, error } = useQuery({
    queryKey: ["known facts", names],
    async queryFn() {
      const known = await readKnownFacts(names);
      if (isRefusal(known)) throw new PlainError(known.message);
      return known;
    },
    gcTime: 0,
    retry: false,
  });
  return { known: data, error, payee: names.payee };
}

/** What the person has typed comes before what is known. */
export function withKnown(trial: Trial, { payee, attributes, time }: KnownFacts): Trial {
  return {
    ...trial,
    ...(payee && { payee: { ...payee, ...trial.payee } }),
    attributes: { ...attributes, ...trial.attributes },
    time: { ...time, ...trial.time },
  };
}
