"use client";

import { autocompletion, type CompletionSource } from "@codemirror/autocomplete";
import { defaultKeymap, history, historyKeymap } from "@codemirror/commands";
import { lintGutter, setDiagnostics } from "@codemirror/lint";
import {
  Decoration,
  EditorView,
  highlightSpecialChars,
  keymap,
  lineNumbers,
  MatchDecorator,
  ViewPlugin,
  type ViewUpdate,
} from "@codemirror/view";
import { useEffect, useEffectEvent, useRef } from "react";
import type { PolicyProblem } from "@/lib/kernel/policy/contract";
import { moneyHints } from "./money-hints";

const TOKEN_CLASSES = ["text-muted italic", "text-good", "text-warn", "text-accent font-medium"];

const tokens = new MatchDecorator({
  regexp: /(\/\/.*)|("(?:\\.|[^"\\])*")|(@\w+)|\b(permit|forbid|when|unless|has|in|is|like|if|then|else)\b/g,
  decoration: (match) => Decoration.mark({ class: TOKEN_CLASSES[match.slice(1).findIndex(Boolean)] }),
});

const colouring = ViewPlugin.define(
  (view) => ({
    marks: tokens.createDeco(view),
    update(update: ViewUpdate) {
      this.marks = tokens.updateDeco(update, this.marks);
    },
  }),
  { decorations: ({ marks }) => marks },
);

const theme = EditorView.theme({
  "&": { maxHeight: "70dvh", fontSize: "13px" },
  "&.cm-focused": { outline: "2px solid var(--color-accent)", outlineOffset: "-2px" },
  ".cm-scroller": { fontFamily: "var(--font-mono)", lineHeight: "1.55" },
  ".cm-content": { minHeight: "20rem", caretColor: "var(--color-ink)" },
  ".cm-gutters": {
    background: "var(--color-canvas)",
    color: "var(--color-muted)",
    borderColor: "var(--color-line)",
  },
  ".cm-tooltip": { background: "var(--color-surface)", borderColor: "var(--color-edge)" },
});

interface CedarEditorProps {
  text: string;
  onChange: (text: string) => void;
  problems: PolicyProblem[];
  /** Offered as the admin types. */
  names: string[];
  base: string | undefined;
}

export function CedarEditor({ text, onChange, problems, names, base }: CedarEditorProps) {
  const parent = useRef<HTMLDivElement>(null);
  const view = useRef<EditorView>(null);
  const changed = useEffectEvent(
    (update: ViewUpdate) => update.docChanged && onChange(update.state.doc.toString()),
  );
  const complete = useEffectEvent<CompletionSource>((context) => {
    const word = context.matchBefore(/(context\.|principal\.|Action:|Agent:|@)[\w.:"-]*/);
    return word && { from: word.from, options: names.map((label) => ({ label })) };
  });
  const initial = useEffectEvent(() => text);
  const baseCurrency = useEffectEvent(() => base);

  useEffect(() => {
    const editor = new EditorView({
      doc: initial(),
      parent: parent.current!,
      extensions: [
        [
          lineNumbers(),
          lintGutter(),
          history(),
          highlightSpecialChars(),
          colouring,
          moneyHints(baseCurrency()),
          theme,
          EditorView.lineWrapping,
        ],
        keymap.of([...defaultKeymap, ...historyKeymap]),
        autocompletion({ override: [(context) => complete(context)], icons: false }),
        EditorView.cspNonce.of(document.querySelector<HTMLScriptElement>("script[nonce]")?.nonce ?? ""),
        EditorView.contentAttributes.of({ "aria-label": "Cedar rules", tabindex: "0" }),
        EditorView.updateListener.of((update) => changed(update)),
      ],
    });
    view.current = editor;
    return () => editor.destroy();
  }, []);

  useEffect(() => {
    const { doc } = view.current!.state;
    if (!view.current!.hasFocus && doc.toString() !== text)
      view.current!.dispatch({ changes: { from: 0, to: doc.length, insert: text } });
  }, [text]);

  useEffect(() => {
    const { state } = view.current!;
    const diagnostics = problems.map(({ message, line = 1, column = 1 }) => {
      const { from, to } = state.doc.line(Math.min(line, state.doc.lines));
      const start = Math.min(from + column - 1, to);
      const length = /^[\w.@":-]*/.exec(state.sliceDoc(start, to))![0].length;
      return { from: start, to: start + length, severity: "error" as const, message };
    });
    view.current!.dispatch(setDiagnostics(state, diagnostics));
  }, [problems]);

  return <div ref={parent} />;
}
