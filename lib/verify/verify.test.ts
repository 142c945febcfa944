import { gzipSync } from "node:zlib";
import { expect, test } from "vitest";
import { readCopy, reseal, writeCopy } from "../demo/tampering/copy";
import { forgerAt } from "../demo/tampering/forger";
import { exportAfter } from "../demo/tampering/tamperings";
import { intentReceipt } from "../features/evidence/receipts";
import { orThrow } from "../kernel/refusal";
import { MAX_LINE_CHARACTERS } from "./lines";
import { portablePrimitives } from "./portable-primitives";
import { codesOf, playPayments, witnessedRig } from "./testing/small-log";
import { trustOf } from "./trust";
import { verifyBundle } from "./verify";

async function played() {
  const rig = await witnessedRig();
  const intents = await playPayments(rig);
  const { crypto, policy } = rig.gateway;
  const verifier = { crypto, policy, trust: trustOf(crypto, rig.gateway.peek()) };
  const run = (chunks, options, dependencies) =>
    verifyBundle({ ...verifier, ...dependencies }, chunks, options);
  return { ...rig, ...intents, run, text: await rig.bundle() };
}

test("an honest log is valid as of its cosignature, however its bytes arrive and with either primitives", async () => {
  const { text, run, clock, verify } = await played();
  const report = await verify(text);
  expect(report).toMatchObject({ verdict: "valid", asOf: new Date(clock.now).toISOString(), findings: [] });
  expect(Object.entries(report.checks).filter(([, status]) => status !== "passed")).toEqual([
    ["consistency", "not_checked"],
  ]);

  const bytes = Buffer.from(text);
  const pieces = Array.from({ length: Math.ceil(bytes.length / 7) }, (_, at) =>
    bytes.subarray(at * 7, at * 7 + 7),
  );
  expect((await run(pieces)).report).toEqual(report);
  expect((await run([bytes], {}, { crypto: portablePrimitives })).report).toEqual(report);
  expect(await verify(`\ufeff${text.replaceAll("\n", "\r\n\r\n")}`)).toEqual(report);
});

test("what cannot be established is incomplete", async () => {
  const { text, verify, clock, gateway } = await played();
  const outcome = async (...args) => verify(...args).then((report) => [report.verdict, ...codesOf(report)]);
  expect(await outcome(text, { freshAt: clock.now })).toEqual(["valid"]);
  expect(await outcome(text, { freshAt: clock.now + 1000 })).toEqual(["incomplete", "too_old"]);

  const newer = readCopy(text);
  newer.lines.push({ entry: { ...exportAfter(newer.lines.at(-1).entry), v: 99 } });
  reseal(newer, forgerAt(gateway));
  expect(await outcome(writeCopy(newer))).toEqual(["incomplete", "unknown_rules"]);

  const unwitnessed = await verify(text, { trust: { quorum: 0 } });
  expect(unwitnessed).toMatchObject({
    verdict: "valid",
    asOf: null,
    checks: { witnesses: "not_checked", clock: "not_checked" },
  });
  expect(unwitnessed.notes.join()).toContain("rollback and time were not checked");
});

test("a file that is empty, cut short, garbled or endless ends in a verdict that names the cause", async () => {
  const { text, run } = await played();
  const header = text.slice(0, text.indexOf("\n") + 1);
  const first = async (...chunks) =>
    (await run(chunks.map((chunk) => Buffer.from(chunk)))).report.findings[0].code;
  expect(await first()).toBe("bad_header");
  expect(await first("name,amount\n")).toBe("bad_header");
  expect(await first(gzipSync(text))).toBe("not_utf8");
  expect(await first(Buffer.from(`\ufeff${text}`, "utf16le"))).toBe("not_utf8");
  expect(await first(header)).toBe("truncated");
  expect(await first(text.slice(0, -40))).toBe("bad_line");
  expect(await first(header, "[".repeat(100_000))).toBe("bad_line");
  expect(await first(text, text)).toBe("bad_line");

  let sent = 0;
  function* endless(start, chunk) {
    for (yield Buffer.from(start); ; sent += chunk.length) yield chunk;
  }
  expect((await run(endless(header, Buffer.alloc(1 << 22, "a")))).report.findings[0].message).toContain(
    "64 MB",
  );
  expect(sent).toBeLessThanOrEqual(MAX_LINE_CHARACTERS);
  const lastLine = Buffer.from(`${text.trimEnd().split("\n").at(-1)}\n`);
  expect(codesOf((await run(endless(text, lastLine))).report)).toContain("beyond_checkpoint");
});

test("it resumes from its own result, and then notices a rollback or another history", async () => {
  const rig = await played();
  const run = async (text, audit) => rig.run([Buffer.from(text)], { resume: structuredClone(audit) });
  const { audit, report: before } = await run(rig.text);
  await playPayments(rig);
  const [whole, tail] = [await rig.bundle(), await rig.bundle({ from: before.entries })];

  const resumed = await run(tail, audit);
  expect(resumed.report).toMatchObject({ verdict: "valid", checks: { consistency: "passed" } });
  expect(resumed.audit.history).toEqual((await run(whole)).audit.history);
  expect((await run(whole, audit)).report.verdict).toBe("valid");
  expect(codesOf((await run(tail)).report)).toEqual(["needs_earlier_result"]);
  expect(codesOf((await run(rig.text, resumed.audit)).report)).toEqual(["rollback"]);

  const other = readCopy(whole);
  other.lines.splice(3, 0, { entry: exportAfter(other.lines[2].entry) });
  reseal(other, forgerAt(rig.gateway));
  expect(codesOf((await run(writeCopy(other), audit)).report)).toEqual(["fork"]);
});

test("a part proves that its entries are in the log, and says that it proves no more", async () => {
  const rig = await played();
  const start = (rig.clock.now += 60_000);
  orThrow(await rig.bot.pay("11.00 EUR"));
  rig.clock.now += 60_000;
  orThrow(await rig.bot.pay("12.00 EUR"));
  const period = await rig.bundle({ part: { of: "period", from: start, to: start + 1000 } });
  const intent = await rig.bundle({ part: { of: "intent", id: rig.approved.id } });
  const { receipt } = orThrow(await intentReceipt(rig.gateway, { realm: "main", agent: "bot" }, rig.paid.id));

  for (const [part, entries] of [
    [period, 5],
    [intent, 5],
    [receipt, 1],
  ]) {
    const report = await rig.verify(part);
    expect(report).toMatchObject({
      verdict: "incomplete",
      entries,
      checks: { inclusion: "passed", witnesses: "passed", decisions: "not_checked" },
    });
    expect(codesOf(report)).toEqual(["partial_bundle"]);
  }
  const without = (text, line) => text.split("\n").toSpliced(line, 1).join("\n");
  for (const line of [1, 2, 5]) expect((await rig.verify(without(period, line))).verdict).toBe("invalid");
  expect((await rig.verify(period.replace("11.00 EUR", "10.00 EUR"))).verdict).toBe("invalid");
  expect(codesOf(await rig.verify(intent.replace("900.00 EUR", "800.00 EUR")))).toContain("not_included");
  expect(codesOf(await rig.verify(without(receipt, 3)))).toContain("not_included");
  expect(await intentReceipt(rig.gateway, { realm: "main", agent: "other" }, rig.paid.id)).toMatchObject({
    refused: "absent",
  });
});
