"use client";

import { useState } from "react";
import { exampleTrial } from "@/components/policy/example-trial";
import type { Vocabulary } from "@/lib/features/policy";
import { TryAction } from "../try-action";
import { WithCedar } from "../with-cedar";

export function TryInForce({ text, vocabulary }: { text: string; vocabulary: Vocabulary }) {
  const [trial, setTrial] = useState(() => exampleTrial(vocabulary));
  return (
    <WithCedar>
      {(engine) => <TryAction policy={engine.compile(text)} {...{ vocabulary, trial }} onChange={setTrial} />}
    </WithCedar>
  );
}
