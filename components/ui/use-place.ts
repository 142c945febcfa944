import { useEffect, useRef } from "react";

/**
 * Notes where the person is, and gives a function that says whether they are still there. An answer that comes
 * after they have left must not move them. The address counts too, since React keeps a page until its form is done.
 */
export function usePlace(): () => () => boolean {
  const shown = useRef(false);
  useEffect(() => {
    shown.current = true;
    return () => void (shown.current = false);
  }, []);
  return () => {
    const address = location.href;
    return () => shown.current && location.href === address;
  };
}
