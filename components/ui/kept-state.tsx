import { useEffect, useEffectEvent, useState } from "react";
import { useSigner } from "@/components/signing/signer";
import { Button } from "./button";
import { Notice } from "./notice";

/**
 * State that outlives a reload of this tab. `name` must hold the version that it was made from, so that a draft
 * never comes back over somebody else's later change.
 */
export function useKeptState<T>(name: string, initial: T) {
  const { realm, person } = useSigner();
  const key = `procura draft ${realm} ${person} ${name}`;
  const [state, setState] = useState({ value: initial, isRestored: false });
  const restore = useEffectEvent(() => {
    const text = sessionStorage.getItem(key);
    if (text !== null) setState({ value: JSON.parse(text) as T, isRestored: true });
  });
  // eslint-disable-next-line react-hooks/set-state-in-effect -- The server has no storage, so the first render must not use it.
  useEffect(() => restore(), [key]);

  function set(value: T) {
    setState(({ isRestored }) => ({ value, isRestored }));
    sessionStorage.setItem(key, JSON.stringify(value));
  }
  const forget = () => sessionStorage.removeItem(key);
  function discard() {
    forget();
    setState({ value: initial, isRestored: false });
  }
  return [state.value, set, { isRestored: state.isRestored, forget, discard }] as const;
}

export function RestoredNotice({ isRestored, discard }: { isRestored: boolean; discard(): void }) {
  return (
    isRestored && (
      <Notice
        tone="accent"
        action={
          <Button size="sm" onClick={discard}>
            Start again
          </Button>
        }
      >
        This is the draft that you left here. Nobody has signed it.
      </Notice>
    )
  );
}
