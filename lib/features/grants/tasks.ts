import { readAs, type AgentCaller, type PersonCaller } from "../../engine/caller";
import type { Gateway } from "../../engine/gateway";
import { endOfDay } from "../../formats/last-day";
import type { Change } from "../../kernel/all-changes";
import { DAY_MS } from "../../kernel/calendar/day";
import { idSchema } from "../../kernel/catalogue/names";
import { paramOfType, type Operation } from "../../kernel/catalogue/operation";
import { canonical } from "../../kernel/crypto/canonical";
import { hasEnded } from "../../kernel/grants/new-link";
import type { Allowed } from "../../kernel/grants/terms";
import { currentOperation, grantsOf } from "../../kernel/lookup";
import { money } from "../../kernel/money/money";
import { isRefusal, parseWith, refuse, type Refusal } from "../../kernel/refusal";
import { lapseOfChange, pendingChanges } from "../../kernel/signing/pending";
import type { RealmState } from "../../kernel/state";
import { dayAt, instantAt } from "../../kernel/versions/host-time-zones";
import { taskRequestSchema, type Task } from "../../sdk/task-wire";
import { draftChange } from "../changes/drafts";
import { submitDraft } from "../changes/submit-draft";
import type { AgentRequest } from "../intents/agent-request";

const MAX_TASK_DAYS = 366;

const taskSchema = taskRequestSchema.extend({ agent: idSchema });
const invalid = (message: string, field: string) => refuse("invalid", "invalid_terms", message, field);

const isForTasks = (operation: Operation) => operation.exposure && paramOfType(operation, "payee");

/** The accounts that an agent may use already, or any if that is none. It knows these, so a draft tells it nothing. */
function accountsOf(state: RealmState, agent: string, time: number): Allowed {
  const lists = grantsOf(state, agent)
    .filter((grant) => !hasEnded(state, grant, time))
    .flatMap(({ terms }) => terms.permissions.map(({ accounts }) => accounts ?? []));
  const listed = [...new Set(lists.flatMap((list) => (list === "any" ? [] : list)))].sort();
  return listed.length > 0 && !lists.includes("any") ? listed : "any";
}

/** A task as the grant that it comes to. It starts with the day, so the same task is the same change all day. */
export function taskChange(state: RealmState, input: unknown, time: number): Change<"grant.issue"> | Refusal {
  const task = parseWith(taskSchema, input, "invalid_terms");
  if (isRefusal(task)) return task;
  const { agent, purpose, total, payees, lastDay, account, operation: name = "payments.send" } = task;
  const operation = currentOperation(state, name)?.definition;
  if (!operation || !isForTasks(operation))
    return invalid(`A task needs an operation that pays a payee, and ${name} is none`, "operation");
  const { timeZone } = state.calendar;
  const today = dayAt(timeZone, time);
  if (lastDay < today) return invalid(`That day has passed: it is ${today} in ${timeZone}`, "lastDay");
  if (Date.parse(lastDay) - Date.parse(today) > MAX_TASK_DAYS * DAY_MS)
    return invalid(`A task lasts at most ${MAX_TASK_DAYS} days`, "lastDay");

  const limits = [{ currency: money(total).currency, windows: [{ total }] }];
  const choices = operation.order.filter((param) => operation.params[param]!.type === "choice");
  const permission = {
    operation: name,
    accounts: account ? [account] : accountsOf(state, agent, time),
    payees: [...new Set(payees)].sort(),
    countries: "any" as const,
    choices:
      choices.length > 0 ? Object.fromEntries(choices.map((param) => [param, "any" as const])) : undefined,
    limits,
    unattended: limits,
  };
  const [notBefore, expires] = [instantAt(timeZone, today, "00:00"), endOfDay(timeZone, lastDay)];
  const terms = {
    label: purpose,
    notBefore,
    expires,
    depth: 0,
    task: true as const,
    permissions: [permission],
  };
  return { kind: "grant.issue", agent, terms };
}

/** For an admin to sign. */
export async function draftTask(gateway: Gateway, caller: PersonCaller, input: unknown) {
  const change = await readAs(gateway, caller, ["admin"], (state, _person, time) =>
    taskChange(state, input, time),
  );
  return isRefusal(change) ? change : draftChange(gateway, caller, change);
}

export function readTask(
  gateway: Gateway,
  { agent }: Pick<AgentCaller, "agent">,
  id: string,
): Promise<Task | Refusal> {
  return gateway.read((state, time): Task | Refusal => {
    const grant = state.grants.get(id);
    if (grant?.agent === agent) return { id, status: hasEnded(state, grant, time) ? "ended" : "granted" };
    const pending = pendingChanges(state).get(id);
    const isOwn =
      pending?.change.kind === "grant.issue" && pending.change.agent === agent && pending.change.terms.task;
    return isOwn && !lapseOfChange(state, pending, time)
      ? { id, status: "pending" }
      : refuse(
          "absent",
          "not_found",
          "No such task is waiting: it was declined, has lapsed or was never asked for",
        );
  });
}

/** An agent asks for a task grant, which waits as a draft for two admins. Asking again on the same day is harmless. */
export async function requestTask({ gateway, signer, claims }: AgentRequest): Promise<Task | Refusal> {
  const { id: agent, root } = signer;
  if (agent !== root) return refuse("forbidden", "wrong_role", "A sub-agent cannot ask for a task grant");
  const change = await gateway.read((state, time) =>
    state.agents.get(agent)!.suspended
      ? refuse("forbidden", "agent_suspended", "This agent is suspended")
      : taskChange(state, { ...(claims as object), agent }, time),
  );
  if (isRefusal(change)) return change;
  const drafted = await submitDraft(gateway, { of: "agent", id: agent }, change);
  if (isRefusal(drafted) && drafted.code !== "already_exists") return drafted;
  return readTask(gateway, { agent }, gateway.crypto.digest(canonical(change)));
}
