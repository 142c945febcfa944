"use client";

import { createContext, use, useState, type ReactNode } from "react";
import { countOf } from "@/components/stops/wording";
import { Button } from "@/components/ui/button";
import { Dialog, DialogActions } from "@/components/ui/dialog";
import type { Effects } from "@/lib/features/changes";
import type { OpenItems } from "@/lib/features/queue";
import { EffectsView } from "./effects";

interface Question {
  effects: Effects;
  answer(signs: boolean): void;
}

const Ask = createContext<((question: Question) => void) | undefined>(undefined);

function addsTo(list: OpenItems, seen: OpenItems | undefined): boolean {
  const known = new Set(seen?.items.map(({ id }) => id));
  const more = countOf(list) > (seen ? countOf(seen) : 0);
  return more || list.items.some(({ id }) => !known.has(id));
}

/** Resolves to whether to sign. It asks only if the change would do more than the person has `seen`. */
export function useConfirmEffects() {
  const ask = use(Ask)!;
  return async (effects: Effects, seen: Effects | undefined, alone: boolean): Promise<boolean> => {
    const isNews =
      addsTo(effects.cancels, seen?.cancels) ||
      addsTo(effects.releases, seen?.releases) ||
      addsTo(effects.keepsRunning, seen?.keepsRunning) ||
      (effects.isLast && !alone && !seen?.isLast) ||
      (effects.freezesRealm && !seen?.freezesRealm);
    return !isNews || new Promise((answer) => ask({ effects, answer }));
  };
}

/** Holds the dialog in which every form that signs a change asks. */
export function ConfirmEffectsProvider({ children }: { children: ReactNode }) {
  const [question, setQuestion] = useState<Question>();
  const answer = (signs: boolean) => () => {
    question?.answer(signs);
    setQuestion(undefined);
  };
  return (
    <Ask value={setQuestion}>
      {children}
      <Dialog
        wide
        open={question !== undefined}
        onClose={answer(false)}
        title="Before you sign"
        description={
          question?.effects.isLast
            ? "Yours is the last signature, so this happens at once."
            : "This happens when a second person signs."
        }
      >
        {question && <EffectsView effects={question.effects} />}
        <DialogActions>
          <Button onClick={answer(false)}>Go back</Button>
          <Button variant="primary" onClick={answer(true)}>
            Sign
          </Button>
        </DialogActions>
      </Dialog>
    </Ask>
  );
}
