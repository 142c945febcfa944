import { createReadStream, createWriteStream, readFileSync } from "node:fs";
import { join } from "node:path";
import { pipeline } from "node:stream/promises";
import { pathToFileURL } from "node:url";
import { chromium } from "@playwright/test";
import { nodePolicyEngine } from "../lib/adapters/cedar/node";
import { nodePrimitives as crypto } from "../lib/adapters/keys/node-primitives";
import { packageRoot } from "../lib/adapters/store/package-root";
import { witnessRound } from "../lib/features/evidence/witnessing";
import { orThrow } from "../lib/kernel/refusal";
import { firstBadIn, type SignatureBatch } from "../lib/verify/signatures";
import { parseTrust } from "../lib/verify/trust";
import { verifyBundle } from "../lib/verify/verify";
import { browserOnPath } from "../scripts/browser.mjs";
import { withDatabase } from "./databases";
import { round, secondsOf, type Row } from "./measure";
import { node, PROCURA } from "./served";
import { openWitnessed } from "./witnessed";

const GROUP = 500;
const PRINT_PEAK = `data:text/javascript,process.on("exit",()=>console.error(process.resourceUsage().maxRSS))`;

interface Files {
  bundle: string;
  trust: string;
}

async function writeLog(folder: string, entries: number): Promise<Files> {
  const workload = await openWitnessed(folder);
  const files = { bundle: join(folder, "bundle.jsonl"), trust: join(folder, "trust.json") };
  while (workload.gateway.peek().size < entries) {
    await Promise.all(workload.envelopes(GROUP).map(workload.agent.send));
    await witnessRound(workload.gateway);
  }
  await pipeline(await workload.bundle(), createWriteStream(files.bundle));
  await workload.close();
  return files;
}

/** Times the log's own signatures on one core, with nothing else counted. */
async function signaturesAlone(files: Files) {
  const alone = { signatures: 0, seconds: 0 };
  async function checkBatch(batch: SignatureBatch) {
    const start = performance.now();
    const bad = firstBadIn(crypto, batch);
    alone.seconds += (performance.now() - start) / 1000;
    alone.signatures += batch.keys.length;
    return bad;
  }
  const trust = orThrow(parseTrust(crypto, readFileSync(files.trust)));
  const { report } = await verifyBundle(
    { crypto, policy: nodePolicyEngine(), trust, checkBatch },
    createReadStream(files.bundle),
  );
  return { ...alone, entries: report.entries };
}

/** From starting the process to its exit, which is 0 only for a valid log. */
async function onCommandLine({ bundle, trust }: Files) {
  let peakMb = 0;
  const seconds = await secondsOf(async () => {
    const { stderr } = await node("--import", PRINT_PEAK, PROCURA, "verify", bundle, "--trust", trust);
    peakMb = Math.round(Math.max(...stderr.trim().split("\n").map(Number)) / 1024);
  });
  return { seconds, peakMb };
}

/** The single HTML file, beside as many WebCrypto checks of envelope-sized messages, 256 at a time. */
async function inBrowser({ bundle, trust }: Files, signatures: number) {
  await node("scripts/build-verifier.mjs");
  const browser = await chromium.launch({ executablePath: browserOnPath() });
  const page = await browser.newPage();
  await page.goto(pathToFileURL(join(packageRoot, "public/generated/procura-verifier.html")).href);
  await page.getByLabel("Pinned keys").setInputFiles(trust);
  const seconds = await secondsOf(async () => {
    await page.getByLabel("Bundle or receipt").setInputFiles(bundle);
    await page.getByRole("list", { name: "Checks" }).waitFor({ timeout: 0 });
  });
  await page.getByText(/^Valid as of/).waitFor();
  const alone = await secondsOf(() =>
    page.evaluate(async (count) => {
      const { subtle } = globalThis.crypto;
      const { publicKey, privateKey } = (await subtle.generateKey("Ed25519", false, [
        "sign",
        "verify",
      ])) as CryptoKeyPair;
      const message = new Uint8Array(600);
      const signature = await subtle.sign("Ed25519", privateKey, message);
      for (let done = 0; done < count; done += 256) {
        await Promise.all(
          Array.from({ length: 256 }, () => subtle.verify("Ed25519", publicKey, signature, message)),
        );
      }
    }, signatures),
  );
  await browser.close();
  return { seconds, alone };
}

/** Full verification of a log of about this many entries, beside its signature checks alone. */
export function benchVerification(size: number): Promise<Row[]> {
  return withDatabase("sqlite", async (folder) => {
    const files = await writeLog(folder, size);
    const { entries, signatures, seconds: alone } = await signaturesAlone(files);
    const row = (name: string, seconds: number, floor: number) => ({
      name,
      entries,
      seconds: round(seconds),
      "signatures alone, s": round(floor),
      ratio: round(seconds / floor),
    });
    const command = await onCommandLine(files);
    const browser = await inBrowser(files, signatures);
    return [
      { ...row("procura verify", command.seconds, alone), "peak MB": command.peakMb },
      row("one HTML file, Chromium", browser.seconds, browser.alone),
    ];
  });
}
