import { z } from "zod";
import { newSalt } from "../../adapters/keys/salt";
import { readAs, type PersonCaller } from "../../engine/caller";
import type { Gateway } from "../../engine/gateway";
import { paramsSchema } from "../../kernel/catalogue/action";
import { idSchema } from "../../kernel/catalogue/names";
import { attach, contentsOf } from "../../kernel/crypto/attachment";
import { currentOperations } from "../../kernel/lookup";
import { MAX_OPEN_TESTS } from "../../kernel/oversight/measure-reviewers";
import { requestOf } from "../../kernel/policy/cases";
import { isRefusal, parseWith, refuse, type Refusal } from "../../kernel/refusal";
import type { RealmState } from "../../kernel/state";
import { briefOf, type Brief } from "./brief";
import { testIntentsSchema, type TestIntentInput } from "./test-intent";

const requestSchema = z.object({ panel: idSchema, tests: testIntentsSchema });

/** A name that the realm does not know would give a test away. */
function briefFor(state: RealmState, test: TestIntentInput): Brief | Refusal {
  const request = requestOf(test, currentOperations(state), state);
  if (isRefusal(request)) return request;
  const params = parseWith(paramsSchema(request.operation), test.params, "invalid_params");
  if (isRefusal(params)) return params;
  if (!state.agents.has(test.agent)) return refuse("invalid", "not_found", `There is no agent ${test.agent}`);
  if (request.payee && !state.payees.has(request.payee.id))
    return refuse("invalid", "not_found", `There is no payee ${request.payee.id}`);
  return briefOf(request, params, test.case);
}

function briefsFor(state: RealmState, tests: TestIntentInput[]): Brief[] | Refusal {
  if (state.oversight.tests.size + tests.length > MAX_OPEN_TESTS)
    return refuse(
      "throttled",
      "too_many_tests",
      `At most ${MAX_OPEN_TESTS} tests are open at once. Wait for the reviewers to answer`,
    );
  const briefs = tests.map((test) => briefFor(state, test));
  const position = briefs.findIndex(isRefusal);
  if (position < 0) return briefs as Brief[];
  const { code, message } = briefs[position] as Refusal;
  return refuse("invalid", code, tests.length > 1 ? `Test ${position + 1}: ${message}` : message);
}

/** Puts made-up intents before a panel, if every one of them is well formed. Resolves to their ids. */
export async function sendTests(
  gateway: Gateway,
  caller: PersonCaller,
  input: unknown,
): Promise<{ ids: string[] } | Refusal> {
  const request = parseWith(requestSchema, input);
  const briefs = await readAs(gateway, caller, ["admin"], (state) =>
    isRefusal(request) ? request : briefsFor(state, request.tests),
  );
  if (isRefusal(briefs)) return briefs;
  const { panel, tests } = request as z.infer<typeof requestSchema>;
  const sent = await Promise.all(
    briefs.map((brief, position) => {
      const attachment = attach(gateway.crypto, newSalt(), JSON.stringify(brief));
      const id = gateway.crypto.digest(newSalt()).slice(0, 32);
      const { harmful } = tests[position]!;
      return gateway.submit({
        command: { kind: "test.send", id, panel, harmful, brief: attachment.digest, by: caller.person },
        attachments: contentsOf(attachment),
      });
    }),
  );
  const ids = sent.flatMap((each) => (isRefusal(each) ? [] : each.entry.command.id));
  return ids.length > 0 ? { ids } : (sent[0] as Refusal);
}
