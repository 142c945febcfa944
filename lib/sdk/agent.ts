import { hash, randomUUID } from "node:crypto";
import { setTimeout } from "node:timers/promises";
import { MAX_WAIT_SECONDS } from "../kernel/agents/request";
import type { Action } from "../kernel/catalogue/action";
import type { Terms } from "../kernel/grants/terms";
import { isFinal as isFinalStatus } from "../kernel/intents/status";
import type { BankRecordView, PaymentRun } from "./bank-wire";
import type { Batch } from "./batch-wire";
import { ProcuraError } from "./error";
import { readAgentFile, type AgentFile } from "./files";
import { generateKey, publicKeyOf, signingAs, type PrivateKey, type RemoteKey, type Sign } from "./keys";
import { ACCESS_TYPE, SIGNED_TYPES } from "./request-types";
import type { Task, TaskRequest } from "./task-wire";
import type { Bill, PassedAnswer, PassedTools, Today } from "./tool-wire";
import { isTransient, joseBody, transport, type Call, type TransportOptions } from "./transport";
import type {
  Authority,
  Decision,
  Intent,
  Page,
  Payee,
  Plan,
  PlanSurface,
  PlanVerdict,
  Receipt,
} from "./wire";

const POLL_PAUSE_MS = 500;
const UPLOAD_SECONDS = 300;

/** Whether an intent's status can no longer change. */
export const isFinal = ({ status }: { status: string }) => isFinalStatus(status);

export interface ProposeOptions {
  /** The same key always gives the same intent. Without one, only this call's own retries share a key. */
  idempotencyKey?: string | undefined;
  /** Why this should happen. Approvers read it. */
  summary?: string | undefined;
  /** Digests from `upload`. */
  documents?: string[] | undefined;
  /** Who asked for this: an id, an email address or a name. Approvers see it, and that person cannot be one. */
  onBehalfOf?: string | undefined;
  /** Another grant that the agent holds, such as a task's, in place of the one in its file. */
  grant?: string | undefined;
  /** The id of an intent that was returned for changes. */
  replaces?: string | undefined;
  signal?: AbortSignal | undefined;
}

export interface PlanOptions extends Omit<ProposeOptions, "replaces"> {
  /** Values for the plan's parameters. Policy trusts them as your own word, so never let a model choose them. */
  inputs?: Record<string, string | number | boolean> | undefined;
  /** Asks a person to approve the whole plan before any of it runs. */
  approval?: boolean | undefined;
}

export interface WaitOptions {
  /** After this long, gives what there is by then. The default is to wait for as long as it takes. */
  timeoutSeconds?: number | undefined;
  /** Ends the wait as soon as the status is any other. */
  since?: string | undefined;
  signal?: AbortSignal | undefined;
}

export interface Narrowing {
  name: string;
  /** What differs from the holder's own terms. Unless `depth` is given, the sub-agent cannot delegate. */
  terms?: Partial<Terms>;
  /** The default is a new Ed25519 key. */
  key?: PrivateKey | RemoteKey;
}

type Paging = { cursor?: string | undefined; limit?: number | undefined };

interface IntentFilter extends Paging {
  idempotencyKey?: string;
  status?: Intent["status"] | undefined;
  /** Only those whose status can still change. */
  open?: boolean;
  payee?: string | undefined;
  /** Part of the reference. */
  reference?: string | undefined;
}

/** An agent whose requests are signed and carried by other means. */
export interface Relayed extends Omit<AgentFile, "key"> {
  sign: Sign;
  newJti(): string;
  send<Answer>(call: Call): Promise<Answer>;
}

/** An agent's client. It signs every request, and retries any that gets no answer. */
export class Agent {
  readonly id: string;
  readonly #file: Omit<AgentFile, "key">;
  readonly #sign;
  readonly #send;
  readonly #newJti: () => string;

  constructor(file: AgentFile | Relayed, options: TransportOptions = {}) {
    this.id = file.agent;
    this.#file = file;
    this.#sign = "key" in file ? signingAs(file.agent, file.aud, file.key) : file.sign;
    this.#send = "key" in file ? transport(file.url, options) : file.send;
    this.#newJti = "key" in file ? randomUUID : file.newJti;
  }

  static async fromFile(path: string | URL, options?: TransportOptions): Promise<Agent> {
    return new Agent(await readAgentFile(path), options);
  }

  /**
   * Resolves with every decision, a denial too: look at `status`. With `markRepeat`, the answer has `repeated`
   * if an earlier call used the same key.
   */
  propose(action: Action, options: ProposeOptions & { markRepeat?: boolean } = {}): Promise<Intent> {
    const query = options.markRepeat ? { markRepeat: 1 } : undefined;
    return this.#submit("/intents", SIGNED_TYPES.intent, { action }, options, query);
  }

  /** What `propose` would decide. It changes nothing, and says `authorized` for what would execute. */
  dryRun(action: Action, options: ProposeOptions = {}): Promise<Decision> {
    // A 0.1 gateway ignores the claim, and would execute this without the query.
    return this.#submit("/intents", SIGNED_TYPES.intent, { action, dryRun: true }, options, { dryRun: 1 });
  }

  /** Tells Procura of an action that an observed agent performs itself. It can never execute there. */
  report(action: Action, options: ProposeOptions = {}): Promise<Intent> {
    return this.#submit("/observations", SIGNED_TYPES.intent, { action, observeOnly: true }, options);
  }

  intent(id: string): Promise<Intent> {
    return this.#ask({ path: `/intents/${encodeURIComponent(id)}` });
  }

  /** The intent, once it is final. It carries on through an outage of the gateway, however long. */
  wait(id: string, options?: WaitOptions): Promise<Intent> {
    return this.#poll<Intent>(`/intents/${encodeURIComponent(id)}`, isFinal, options);
  }

  /** Withdraws an intent whose token is unspent. */
  cancel(id: string): Promise<Intent> {
    return this.#ask({ method: "POST", path: `/intents/${encodeURIComponent(id)}/cancel` });
  }

  /** Newest first. */
  intents({ idempotencyKey, open, ...query }: IntentFilter = {}): Promise<Page<Intent>> {
    return this.#ask({
      path: "/intents",
      query: { ...query, open: open ? 1 : undefined, jti: idempotencyKey },
    });
  }

  /** Stores a file for approvers or a plan to read, and gives its digest. */
  async upload(body: string | Uint8Array): Promise<string> {
    const call = { method: "POST", path: "/documents", waitSeconds: UPLOAD_SECONDS } as const;
    return (await this.#ask<{ digest: string }>(call, { type: "application/octet-stream", body })).digest;
  }

  /** Proposes up to 5,000 actions as one thing to approve. Each line is an intent of its own. */
  async proposeBatch(actions: Action[], options: Omit<ProposeOptions, "replaces"> = {}): Promise<Batch> {
    const lines = await this.upload(JSON.stringify(actions));
    return this.#submit("/batches", SIGNED_TYPES.batch, { lines }, options);
  }

  batch(id: string): Promise<Batch> {
    return this.#ask({ path: `/batches/${encodeURIComponent(id)}` });
  }

  /** The batch, once every line is final. */
  async waitForBatch(
    id: string,
    { timeoutSeconds = Infinity, signal }: Omit<WaitOptions, "since"> = {},
  ): Promise<Batch> {
    const end = performance.now() + timeoutSeconds * 1000;
    for (;;) {
      const batch = await this.batch(id);
      // Lines are performed in order, so waiting for the last reads the whole batch the fewest times.
      const open = batch.lines.findLast((line) => !isFinal(line));
      if (!open || performance.now() >= end) return batch;
      await this.wait(open.id, { timeoutSeconds: (end - performance.now()) / 1000, signal });
    }
  }

  /** Withdraws every line whose token is unspent. */
  cancelBatch(id: string): Promise<Batch> {
    return this.#ask({ method: "POST", path: `/batches/${encodeURIComponent(id)}/cancel` });
  }

  /** Proof that the log holds one of the intent's entries: the one at `entry`, or else the latest. */
  receipt(id: string, entry?: number): Promise<Receipt> {
    return this.#ask({ path: `/intents/${encodeURIComponent(id)}/receipt`, query: { entry } });
  }

  /** What a model needs in order to write a plan under this grant. */
  planSurface(): Promise<PlanSurface> {
    return this.#ask({ path: "/plans/surface", query: { grant: this.#file.grant } });
  }

  /** Whether a plan would be admitted. None of it runs. */
  checkPlan(source: string): Promise<PlanVerdict> {
    const body = JSON.stringify({ source, grant: this.#file.grant });
    return this.#ask({ method: "POST", path: "/plans/check" }, { type: "application/json", body });
  }

  runPlan(source: string, { inputs, approval, ...options }: PlanOptions = {}): Promise<Plan> {
    return this.#submit("/plans", SIGNED_TYPES.plan, { source, inputs, approval }, options);
  }

  waitForPlan(id: string, options?: Omit<WaitOptions, "since">): Promise<Plan> {
    const isOver = ({ status }: Plan) => status !== "held" && status !== "running";
    return this.#poll(`/plans/${encodeURIComponent(id)}`, isOver, options);
  }

  cancelPlan(id: string): Promise<Plan> {
    return this.#ask({ method: "POST", path: `/plans/${encodeURIComponent(id)}/cancel` });
  }

  payees(query: Paging & { q?: string | undefined } = {}): Promise<Page<Payee>> {
    return this.#ask({ path: "/payees", query });
  }

  /** The listed bills that the agent could pay, earliest due first. `q` is part of a bill's number. */
  bills(
    query: Paging & Partial<Record<"q" | "payee" | "dueBy", string | undefined>> = {},
  ): Promise<Page<Bill>> {
    return this.#ask({ path: "/bills", query });
  }

  /** The bank's date, and its cut-offs. */
  today(): Promise<Today> {
    return this.#ask({ path: "/today" });
  }

  /** The upstream MCP tools that pass through for this agent. */
  passedTools(): Promise<PassedTools> {
    return this.#ask({ path: "/pass-through" });
  }

  /** Calls one of those. However often the request is sent, the tool is called at most once. */
  passThrough(connector: string, tool: string, input: unknown, signal?: AbortSignal): Promise<PassedAnswer> {
    const [jti, body] = [this.#newJti(), JSON.stringify(input)];
    const claims = { jti, connector, tool, input: hash("sha256", `${jti}\n${body}`) };
    const prepare = async () => ({
      headers: {
        authorization: `Bearer ${await this.#sign(SIGNED_TYPES.toolCall, claims)}`,
        "content-type": "application/json",
      },
      body,
    });
    return this.#send({
      method: "POST",
      path: "/pass-through",
      prepare,
      waitSeconds: MAX_WAIT_SECONDS,
      signal,
    });
  }

  /** Received payments that the agent could refund, or failed ones that it could repair. */
  records(
    query: Paging & { state: "received" | "failed"; q?: string | undefined },
  ): Promise<Page<BankRecordView>> {
    return this.#ask({ path: "/records", query });
  }

  /** Reads a pain.001 file, and changes nothing. Give its `lines` and `key` to `proposeBatch`. */
  readPaymentRun(body: string | Uint8Array, { undated = false } = {}): Promise<PaymentRun> {
    const call = { method: "POST", path: "/payment-runs", query: { undated: Number(undated) } } as const;
    return this.#ask(call, { type: "application/xml", body });
  }

  authority(): Promise<Authority> {
    return this.#ask({ path: "/authority" });
  }

  /** The grant that this client proposes under. Undefined once it has lapsed. */
  async grant(authority?: Authority): Promise<Authority["grants"][number] | undefined> {
    const { grants } = authority ?? (await this.authority());
    return grants.find(({ id, renewals }) => [id, ...renewals].includes(this.#file.grant));
  }

  /** Asks two admins for a grant for one task. The same request on the same day gives the same task. */
  requestTask(request: TaskRequest): Promise<Task> {
    const prepare = () => this.#sign(SIGNED_TYPES.task, request).then(joseBody);
    return this.#send({ method: "POST", path: "/tasks", prepare });
  }

  /** Once it is `granted`, give its id as the option `grant`. */
  task(id: string): Promise<Task> {
    return this.#ask({ path: `/tasks/${encodeURIComponent(id)}` });
  }

  /** Narrows the grant for a sub-agent, and gives that sub-agent's file. */
  async attenuate({ name, terms, key }: Narrowing): Promise<AgentFile> {
    const held = await this.grant();
    if (!held) throw new ProcuraError("grant_unknown", "The agent's grant is unknown, revoked or expired");
    key ??= await generateKey();
    // Signed once: a grant's id is the digest of what was signed, so a retry must not differ.
    const request = await this.#sign(SIGNED_TYPES.grant, {
      parent: held.id,
      subAgent: { name, key: publicKeyOf(key) },
      terms: { ...held.terms, label: name, depth: 0, expires: Date.parse(held.expires), ...terms },
    });
    const call = { method: "POST", path: "/grants", prepare: async () => joseBody(request) } as const;
    const { id, agent } = await this.#send<{ id: string; agent: string }>(call);
    const { url, aud, model } = this.#file;
    return { url, aud, agent, grant: id, key, model };
  }

  async #submit<Answer>(
    path: string,
    typ: string,
    what: object,
    options: ProposeOptions,
    query?: Call["query"],
  ) {
    const { idempotencyKey = this.#newJti(), summary, documents, replaces, onBehalfOf, signal } = options;
    const { model } = this.#file;
    const grant = options.grant ?? this.#file.grant;
    const businessCase = (summary ?? documents) === undefined ? undefined : { summary, documents };
    const claims = { ...what, jti: idempotencyKey, grant, model, case: businessCase, replaces, onBehalfOf };
    let attempts = 0;
    const prepare = () => (attempts++, this.#sign(typ, claims).then(joseBody));
    try {
      const answer = await this.#send<Answer & { repeated?: true }>({
        method: "POST",
        path,
        query,
        prepare,
        signal,
      });
      // What it repeats may be our own first attempt.
      if (attempts > 1) delete answer.repeated;
      return answer;
    } catch (error) {
      if (error instanceof ProcuraError) error.idempotencyKey = idempotencyKey;
      throw error;
    }
  }

  #ask<Answer>(
    call: Partial<Call> & Pick<Call, "path">,
    content?: { type: string; body: string | Uint8Array },
  ) {
    const prepare = async () => ({
      headers: {
        authorization: `Bearer ${await this.#sign(ACCESS_TYPE)}`,
        ...(content && { "content-type": content.type }),
      },
      body: content?.body,
    });
    return this.#send<Answer>({ method: "GET", ...call, prepare });
  }

  async #poll<Answer extends { status: string }>(
    path: string,
    isOver: (answer: Answer) => boolean,
    { timeoutSeconds = Infinity, since, signal }: WaitOptions = {},
  ): Promise<Answer> {
    const end = performance.now() + timeoutSeconds * 1000;
    for (;;) {
      const wait = Math.min(MAX_WAIT_SECONDS, Math.max(0, Math.ceil(end - performance.now()) / 1000));
      // Retries happen here, where each can ask for only the time that is left.
      const call = { path, query: { wait, since }, waitSeconds: wait, once: wait > 0, signal };
      try {
        const answer = await this.#ask<Answer>(call);
        if (isOver(answer) || answer.status !== (since ?? answer.status) || performance.now() >= end)
          return answer;
      } catch (error) {
        if (!call.once || !(error instanceof ProcuraError) || !isTransient(error)) throw error;
        await setTimeout(POLL_PAUSE_MS, undefined, { signal });
      }
    }
  }
}
