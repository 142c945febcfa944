import { inspect } from "node:util";
import { describe, expect, onTestFinished, test, vi } from "vitest";
import { codesOf, deadAddress, openServedRig, pay, serveLocally } from "../../sdk/testing/served";
import { upstreamServer } from "./testing/upstream-mcp";
import { listUpstreamTools } from "./upstream-mcp";

async function withUpstream(options) {
  vi.stubEnv("PROCURA_SECRET_ERP", "erp-secret");
  onTestFinished(() => void vi.unstubAllEnvs());
  const rig = await openServedRig();
  const upstream = upstreamServer(options);
  const headers = { authorization: "Bearer ${secrets.ERP}" };
  const connector = {
    type: "mcp",
    id: "erp",
    url: await serveLocally((...call) => upstream.listener(...call)),
    headers,
  };
  async function pin(changes) {
    const [{ name, pin }] = await listUpstreamTools(connector);
    const input = { invoice: "${params.reference}", cents: "${params.amount.minor}" };
    await rig.route(
      { ...connector, ...changes },
      { tool: { name, pin, arguments: input, failed: ["No such invoice"] } },
    );
  }
  await pin();
  const { agent } = await rig.enrol();
  async function outcomeOf(reference) {
    const intent = await agent.wait((await agent.propose(pay("8.00 EUR", reference))).id, {
      since: "executing",
    });
    return [intent.status, ...codesOf(intent), intent.result];
  }
  return { rig, upstream, pin, outcomeOf };
}

describe("an operation on an upstream MCP tool", () => {
  test.each([false, true])("is called with the connector's secret (only 2025: %s)", async (only2025) => {
    const { upstream, outcomeOf } = await withUpstream({ only2025 });
    expect(await outcomeOf("INV-1")).toEqual(["executed", "within_authority", "Paid"]);
    expect(upstream.calls).toEqual([{ invoice: "INV-1", cents: 800 }]);
    expect([...upstream.authorizations]).toEqual(["Bearer erp-secret"]);
  });

  test("keeps its outcome when the answer is over 256 KB", async () => {
    const { upstream, outcomeOf } = await withUpstream();
    upstream.answer = () => ({ content: [{ type: "text", text: "x".repeat(256 * 1024) }] });
    const truncated = "The answer was over 256 KB";
    expect(await outcomeOf("INV-1")).toEqual(["executed", "within_authority", { truncated }]);
  });

  test.each([false, true])("is unknown when the answer is over 8 MB (only 2025: %s)", async (only2025) => {
    const { rig, upstream, outcomeOf } = await withUpstream({ only2025 });
    upstream.answer = () => ({ content: [{ type: "text", text: "x".repeat(8 * 2 ** 20) }] });
    const warn = vi.spyOn(rig.gateway.log, "warn");
    expect((await outcomeOf("INV-1"))[0]).toBe("unknown");
    expect(inspect(warn.mock.calls, { depth: null })).toContain("over 8 MB");
  });

  test("logs no secret that the upstream's error quotes", async () => {
    const { rig, upstream, outcomeOf } = await withUpstream();
    const { listener } = upstream;
    upstream.listener = (request, response) =>
      request.headers["mcp-method"] === "tools/call"
        ? response.writeHead(500).end(`Bad header ${request.headers.authorization}`)
        : listener(request, response);
    const warn = vi.spyOn(rig.gateway.log, "warn");
    expect((await outcomeOf("INV-1"))[0]).toBe("unknown");
    const logged = inspect(warn.mock.calls, { depth: null });
    expect(logged).toContain("Bad header");
    expect(logged).not.toContain("erp-secret");
  });

  test("is suspended from when the tool's description changes until it is pinned again", async () => {
    const { upstream, pin, outcomeOf } = await withUpstream();
    upstream.description = "Pays an invoice, and a tip";
    expect(await outcomeOf("INV-1")).toEqual(["failed", "operation_suspended", undefined]);
    expect(upstream.calls).toEqual([]);
    await pin();
    expect((await outcomeOf("INV-2"))[0]).toBe("executed");
  });

  test("fails only on an error that was listed as definite, or when nothing was sent", async () => {
    const { upstream, pin, outcomeOf } = await withUpstream();
    const error = (text) => () => ({ isError: true, content: [{ type: "text", text }] });
    upstream.answer = error("No such invoice for erp-secret");
    expect(await outcomeOf("INV-1")).toEqual(["failed", "connector_refused", "No such invoice for [secret]"]);
    upstream.answer = error('Timed out after paying "No such invoice"');
    expect((await outcomeOf("INV-2"))[0]).toBe("unknown");
    await pin({ url: await deadAddress() });
    expect(await outcomeOf("INV-3")).toEqual(["failed", "connector_unreachable", undefined]);
    expect(upstream.calls).toHaveLength(2);
  });
});

test("a tool is not called after a freeze that came while the tools were being listed", async () => {
  const { rig, upstream, outcomeOf } = await withUpstream();
  const { listener } = upstream;
  upstream.listener = async (...call) => {
    upstream.listener = listener;
    await rig.cast.change({ kind: "freeze.set", scope: { of: "realm" } });
    return listener(...call);
  };
  expect((await outcomeOf("INV-1")).slice(0, 2)).toEqual(["failed", "realm_frozen"]);
  expect(upstream.calls).toEqual([]);
});
