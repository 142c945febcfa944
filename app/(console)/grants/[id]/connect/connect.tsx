"use client";

import { Download } from "lucide-react";
import { useState } from "react";
import { Button } from "@/components/ui/button";
import { Card } from "@/components/ui/card";
import { CodeBlock } from "@/components/ui/code-block";
import { downloadJson } from "@/components/ui/download";
import { TextField } from "@/components/ui/field";
import type { Connection } from "@/lib/features/grants";
import { isRefusal } from "@/lib/kernel/refusal";
import type { PrivateKey } from "@/lib/sdk/keys";
import { TryIntent } from "./try-intent";

const MAX_KEY_FILE_BYTES = 64 * 1024;

export function Connect({ connection, url }: { connection: Connection; url: string }) {
  const [loaded, setLoaded] = useState<{ key?: PrivateKey; error?: string }>({});
  const { key, error } = loaded;
  const file = { url, ...connection.file };

  async function load(chosen: File | undefined) {
    if (!chosen) return {};
    if (chosen.size > MAX_KEY_FILE_BYTES) return { error: "This file is too large to be a key" };
    const { readPrivateKey } = await import("@/lib/sdk/key-text");
    const read = readPrivateKey(new Uint8Array(await chosen.arrayBuffer()));
    if (isRefusal(read)) return { error: read.message };
    return read.x === connection.key.x
      ? { key: read }
      : { error: "This is not the key that the agent is enrolled with" };
  }

  return (
    <div className="grid items-start gap-5 lg:grid-cols-2">
      <Card title="Agent file" description="Whoever runs the agent can add its key, or you can do that here.">
        <CodeBlock label="Contents of the agent file">
          {JSON.stringify({ ...file, key: key ? "(loaded)" : "(the private JWK)" }, null, 2)}
        </CodeBlock>
        <TextField
          type="file"
          label="Private key file"
          hint="It is read in this browser, and is neither sent nor kept."
          error={error}
          onChange={async ({ target }) => setLoaded(await load(target.files?.[0]))}
        />
        <Button onClick={() => downloadJson(`${file.agent}.json`, { ...file, key: key ?? null })}>
          <Download aria-hidden /> Download {key ? "the agent file" : "it without the key"}
        </Button>
      </Card>
      {connection.proposable.length > 0 && <TryIntent connection={connection} privateKey={key} />}
    </div>
  );
}
