"use client";

import { useEffect, useMemo, useState } from "react";
import { BackTestCard } from "@/components/policy/back-test-card";
import { PolicyDiff } from "@/components/policy/policy-diff";
import { ProposePolicy } from "@/components/policy/propose-policy";
import { ShadowButton } from "@/components/policy/shadow-button";
import { Button } from "@/components/ui/button";
import { Card } from "@/components/ui/card";
import { DialogActions, DialogButton } from "@/components/ui/dialog";
import { Live } from "@/components/ui/live";
import { Notice } from "@/components/ui/notice";
import type { Vocabulary } from "@/lib/features/policy";
import { cautionsIn, problemsIn } from "@/lib/features/policy/browser";
import { runCases } from "@/lib/kernel/policy/cases";
import type { PolicyEngine } from "@/lib/kernel/policy/engine";
import { Cautions } from "../cautions";
import { DownloadButtons } from "../download-buttons";
import { CasesCards } from "./cases-cards";
import { ImportButton } from "./import-button";
import type { Published } from "./kept-draft";
import { RulesCard } from "./rules-card";
import { StaleDraft } from "./stale-draft";
import { isSame, useDraft } from "./use-draft";
import { WeightsCard } from "./weights-card";

export interface EditorProps {
  engine: PolicyEngine;
  inForce: Published;
  vocabulary: Vocabulary;
}

const TYPING_PAUSE_MS = 300;

function useAfterPause(text: string): string {
  const [settled, setSettled] = useState(text);
  useEffect(() => {
    const timer = setTimeout(setSettled, TYPING_PAUSE_MS, text);
    return () => clearTimeout(timer);
  }, [text]);
  return settled;
}

export function Editor({ engine, inForce, vocabulary: latest }: EditorProps) {
  const { base, content, edit, restart, noteProposed } = useDraft(inForce);
  // Each refresh of the page brings a new copy of the names, which need not be validated against again.
  const [vocabulary, setVocabulary] = useState(latest);
  if (latest !== vocabulary && !isSame(latest, vocabulary)) setVocabulary(latest);
  const text = useAfterPause(content.text);
  const problems = useMemo(() => problemsIn(engine, text, vocabulary), [engine, text, vocabulary]);
  const policy = problems.length === 0 ? engine.compile(text) : undefined;
  const cautions = useMemo(
    () => (policy ? cautionsIn(engine, text, vocabulary) : []),
    [policy, engine, text, vocabulary],
  );
  const results = useMemo(
    () => policy && runCases(policy, content.cases, vocabulary.operations, vocabulary),
    [policy, content.cases, vocabulary],
  );
  const failing = results?.filter(({ failure }) => failure).length ?? 0;
  const stale = base.version !== inForce.version;
  const changed = !isSame(content, base.content);
  const newRules = policy && text !== inForce.content.text;

  function obstacle() {
    if (stale) return "Bring in the newer version first.";
    if (!policy) return "Fix the problems in the rules before proposing them.";
    return failing > 0 && "A saved case fails. Change the rules, or change the case.";
  }

  return (
    <>
      <div className="flex flex-wrap items-center gap-2">
        <ImportButton onImport={edit} />
        <DownloadButtons content={content} />
        {changed && (
          <DialogButton
            size="sm"
            className="ml-auto"
            label="Discard the draft"
            title="Discard the draft"
            description="You start again from the version in force."
          >
            <DialogActions>
              <Button variant="danger" onClick={() => restart()}>
                Discard
              </Button>
            </DialogActions>
          </DialogButton>
        )}
      </div>
      {stale && <StaleDraft draft={{ base, content }} theirs={inForce.content} restart={restart} />}
      <Cautions cautions={cautions} />
      <div className="grid items-start gap-5 xl:grid-cols-[minmax(0,3fr)_minmax(0,2fr)]">
        <div className="min-w-0 space-y-5">
          <RulesCard
            {...{ engine, vocabulary, problems }}
            text={content.text}
            onChange={(next) => edit({ text: next })}
          />
          <WeightsCard weights={content.weights} onChange={(weights) => edit({ weights })} />
        </div>
        <div className="min-w-0 space-y-5">
          <CasesCards
            {...{ policy, vocabulary, results }}
            cases={content.cases}
            onChange={(cases) => edit({ cases })}
          />
        </div>
      </div>
      {changed && newRules && <BackTestCard text={text} />}
      {changed && (
        <Card title="Your changes">
          <PolicyDiff before={base.content} after={content} />
          {obstacle() ? (
            <Notice tone="warn">{obstacle()}</Notice>
          ) : (
            <ProposePolicy content={content} replaces={base.version} onPropose={noteProposed}>
              {newRules && <ShadowButton text={content.text} />}
            </ProposePolicy>
          )}
        </Card>
      )}
      <Live />
    </>
  );
}
