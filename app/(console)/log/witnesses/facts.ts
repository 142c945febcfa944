import type { Witnessing } from "@/lib/kernel/evidence/witnessing";

export const LABELS = {
  quorum: "Quorum",
  toleranceSeconds: "Late after (seconds)",
  haltSeconds: "Halt after (seconds)",
};

export const witnessName = (vkey: string) => vkey.split("+", 1)[0]!;

export const limitFacts = (witnessing: Witnessing) =>
  Object.fromEntries(
    Object.entries(LABELS).map(([name, label]) => [label, String(witnessing[name as keyof typeof LABELS])]),
  );

export function witnessingFacts(witnessing: Witnessing): Record<string, string> {
  const witnesses = witnessing.witnesses.map(({ vkey, url = "inside the gateway" }) => `${vkey}\n${url}`);
  return { Witnesses: witnesses.join("\n\n"), ...limitFacts(witnessing) };
}
