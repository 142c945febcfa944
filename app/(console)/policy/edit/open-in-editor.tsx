"use client";

import { useRouter } from "next/navigation";
import { useState } from "react";
import { Button } from "@/components/ui/button";
import { Dialog, DialogActions } from "@/components/ui/dialog";
import { useDraftKey, type Draft } from "./kept-draft";

/** Makes rules from another page the admin's draft, for when they or their cases need more work. */
export function OpenInEditor({ label = "Open in the editor", ...draft }: Draft & { label?: string }) {
  const router = useRouter();
  const key = useDraftKey();
  const [asking, setAsking] = useState(false);
  function open() {
    localStorage.setItem(key, JSON.stringify(draft));
    router.push("/policy/edit");
  }
  return (
    <>
      <Button onClick={() => (localStorage.getItem(key) ? setAsking(true) : open())}>{label}</Button>
      <Dialog
        open={asking}
        onClose={() => setAsking(false)}
        title="Replace your draft?"
        description="This browser already holds a draft of yours."
      >
        <DialogActions>
          <Button variant="danger" onClick={open}>
            Replace it
          </Button>
        </DialogActions>
      </Dialog>
    </>
  );
}
