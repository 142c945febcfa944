import { setTimeout } from "node:timers/promises";
import { proposeBatchAs, voteOnBatchAs } from "../lib/demo/batches";
import { payment } from "../lib/demo/scripted-agent";
import { readHead } from "../lib/adapters/store/entries";
import { catchUp } from "../lib/engine/catch-up";
import { snapshotsOf } from "../lib/engine/snapshots";
import { uploadBankFile } from "../lib/features/bank/upload-file";
import { readBatchDossier } from "../lib/features/batches/batch-dossier";
import { readPaymentRun } from "../lib/features/batches/payment-run";
import { draftChange } from "../lib/features/changes/drafts";
import { effectsOfChange } from "../lib/features/changes/effects";
import { draftRetention } from "../lib/features/evidence/erasure/retention";
import { sweepErasures } from "../lib/features/evidence/erasure/sweep";
import { exportAs } from "../lib/features/evidence/export";
import { previewPayeeImport } from "../lib/features/payees/payee-import";
import { importInvoices } from "../lib/features/records/import-file";
import { readOverview } from "../lib/features/reports/overview";
import { searchIntents } from "../lib/features/reports/search-intents";
import { DEFAULT_WEIGHTS } from "../lib/kernel/intents/risk-score";
import { orThrow } from "../lib/kernel/refusal";
import { runBackTest } from "./back-test";
import { addHeldAgent } from "./desk";
import { payeeFileOf, runFileOf } from "./imports";
import { statementOf } from "./statement";
import type { Workload } from "./workload";

const MANY = 5000;

/** Times the part of a job that a server would do. What comes before it is the client's work. */
export type Watch = <T>(job: string, work: () => Promise<T>) => Promise<T>;

const many = <T>(make: (position: number) => T) => Array.from({ length: MANY }, (_unused, at) => make(at));

/** The largest of each kind of job that the product takes. They run in this order, in one realm. */
export const LARGE_JOBS: Record<string, (workload: Workload, watch: Watch) => Promise<unknown>> = {
  nothing: (_workload, watch) => watch("no job", () => setTimeout(5000)),

  async snapshot({ gateway, agent, envelopes }, watch) {
    const snapshots = snapshotsOf(gateway, gateway.id);
    const realmLog = await snapshots.load();
    await Promise.all(envelopes(100).map(agent.send));
    await catchUp(
      gateway,
      gateway.store.db,
      gateway.id,
      realmLog,
      await readHead(gateway.store.db, gateway.id),
    );
    await watch("a snapshot", () => snapshots.save(realmLog));
  },

  async batch({ gateway, cast }, watch) {
    const agent = await addHeldAgent(cast);
    const lines = many((at) => payment("main", `payee-${at % 100}`, "12.50 EUR", `RUN-${900_000_000 + at}`));
    const file = Buffer.from(JSON.stringify(lines));
    const { id, lines: decided } = orThrow(
      await watch("proposing a batch of 5,000", () => proposeBatchAs(gateway, agent, file)),
    );
    orThrow(await watch("reading it", () => readBatchDossier(gateway, cast.caller("cleo"), id)));
    await watch("approving and paying it", async () => {
      orThrow(await voteOnBatchAs(cast, "cleo", id));
      for (const line of decided) while (gateway.peek().intents.has(line.id)) await setTimeout(20);
    });
  },

  async payees({ gateway, cast }, watch) {
    const request = { file: payeeFileOf(MANY), verification: "bank_letter", groups: ["suppliers"] };
    const { draft } = orThrow(
      await watch("reading 5,000 payees", () => previewPayeeImport(gateway, cast.caller("ada"), request)),
    );
    orThrow(await watch("previewing them", () => effectsOfChange(gateway, cast.caller("ada"), draft!.text)));
    await watch("signing them twice", async () => {
      for (const admin of cast.admins) orThrow(await cast.signDraft(admin, draft!));
    });
  },

  run: ({ gateway }, watch) => {
    const file = runFileOf(MANY);
    return watch("reading a payment run of 5,000", () => readPaymentRun(gateway, file, { undated: true }));
  },

  async bills({ gateway, cast }, watch) {
    const rows = many((at) => `payee-${at % 100},BILL-${800_000_000 + at},10.00,EUR,2030-01-31`);
    const file = Buffer.from(["Vendor,Invoice number,Amount,Currency,Due date", ...rows].join("\n"));
    const request = { file, name: "open.csv", account: "main" };
    const { counts, problems } = orThrow(
      await watch("importing 5,000 bills", () => importInvoices(gateway, cast.caller("ada"), request)),
    );
    if (counts?.added !== MANY) throw new Error(problems[0]?.message ?? "Not every bill was imported");
  },

  async statement({ gateway, cast }, watch) {
    const pieces: Buffer[] = [];
    for await (const markup of statementOf(gateway.store.db, 10)) pieces.push(Buffer.from(markup));
    const file = [Buffer.concat(pieces)];
    orThrow(
      await watch("importing a statement of 10 MB", () =>
        uploadBankFile(gateway, cast.caller("ada"), "statement.xml", file),
      ),
    );
  },

  backtest: (workload, watch) => watch("a back-test", () => runBackTest(workload)),

  async reports({ gateway, cast }, watch) {
    const finn = cast.caller("finn");
    orThrow(await watch("the home page's figures", () => readOverview(gateway, finn)));
    orThrow(await watch("a search of intents", () => searchIntents(gateway, finn, { q: "INV-1" })));
  },

  async export({ gateway, cast }, watch) {
    for (const form of ["bundle", "csv", "pack"])
      await watch(`exporting all as a ${form}`, async () => {
        const { text } = orThrow(await exportAs(gateway, cast.caller("finn"), { form }));
        // A socket takes each piece in a later turn.
        for await (const _piece of text) await setTimeout(0);
      });
  },

  async erasure({ gateway, cast }, watch) {
    const { id, details, account, country, groups, verification } = gateway.peek().payees.get("payee-150")!;
    const blocked = { id, details, account, country, groups, verification, blocked: true };
    orThrow(await cast.change({ kind: "payees.set", payees: [blocked] }));
    await watch("ordering an erasure", async () => {
      const order = { kind: "attachments.erase", subject: { of: "payee", id } };
      const draft = orThrow(await draftRetention(gateway, cast.caller("ada"), order));
      for (const admin of cast.admins) orThrow(await cast.signDraft(admin, draft));
    });
    await watch("erasing", () => sweepErasures(gateway));
  },

  async rules({ gateway, cast, policy }, watch) {
    const rules = many(
      (at) =>
        `@id("many-${at}") @hold("approvers:1") forbid (principal, action, resource) when { context has payee && context.payee.id == "payee-${at % 100}" && context.amount > ${6_000_000 + at} };`,
    );
    const text = [policy.split("\n")[0], ...rules.slice(1)].join("\n");
    await watch("publishing 5,000 rules", async () => {
      const change = { kind: "policy.publish", text, weights: DEFAULT_WEIGHTS };
      const draft = orThrow(await draftChange(gateway, cast.caller("ada"), change));
      for (const admin of cast.admins) orThrow(await cast.signDraft(admin, draft));
    });
  },
};
