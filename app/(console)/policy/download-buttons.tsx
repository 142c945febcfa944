"use client";

import { Download } from "lucide-react";
import { Button } from "@/components/ui/button";
import { downloadText } from "@/components/ui/download";
import type { PolicyContent } from "@/lib/features/policy";

export function DownloadButtons({ content: { text, cases } }: { content: PolicyContent }) {
  return (
    <>
      <Button size="sm" aria-label="Download policy.cedar" onClick={() => downloadText("policy.cedar", text)}>
        <Download aria-hidden /> policy.cedar
      </Button>
      {cases.length > 0 && (
        <Button
          size="sm"
          aria-label="Download cases.yaml"
          onClick={async () =>
            downloadText("cases.yaml", (await import("@/lib/features/policy/browser")).writeYaml(cases))
          }
        >
          <Download aria-hidden /> cases.yaml
        </Button>
      )}
    </>
  );
}
