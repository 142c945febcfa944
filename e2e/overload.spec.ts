import { execFileSync } from "node:child_process";
import { rmSync } from "node:fs";
import { connect } from "node:net";
import { agentIn } from "./testing/agent";
import { expect, test } from "./testing/fixtures";
import { sampleBankFolder, serve } from "./testing/server";

const CONNECTIONS = 50;
const PIPELINED = 60;
const MAX_RESIDENT_MB = 1024;

/** Keeps every connection full of requests, never waiting for the server to catch up, and counts the answers. */
function flood(url, envelopes) {
  const statuses = {};
  const sockets = Array.from({ length: CONNECTIONS }, (_unused, position) => {
    const requests = envelopes
      .slice(position * PIPELINED, (position + 1) * PIPELINED)
      .map(
        (body) =>
          `POST /api/v1/intents HTTP/1.1\r\nhost: localhost\r\ncontent-length: ${body.length}\r\n\r\n${body}`,
      )
      .join("");
    const socket = connect(Number(new URL(url).port), "127.0.0.1").setEncoding("latin1");
    const fill = () => {
      while (socket.write(requests));
    };
    socket.on("connect", fill).on("drain", fill);
    return socket.on("data", (text) => {
      for (const [, status] of text.matchAll(/HTTP\/1\.1 (\d{3}) /g))
        statuses[status] = (statuses[status] ?? 0) + 1;
    });
  });
  return { statuses, stop: () => sockets.forEach((socket) => socket.destroy()) };
}

test.use({
  demo: async ({}, provide) => {
    const data = sampleBankFolder();
    const server = await serve(["demo", "--quiet", "--load", "--port", "0", "--data", data]);
    await provide({ ...server, data });
    await server.stop("SIGKILL");
    rmSync(data, { recursive: true, force: true });
  },
});

test("a flood from one agent is shed in bounded memory, while another pays and an admin freezes", async ({
  demo,
  signIn,
}) => {
  test.slow();
  const ada = await signIn("ada", "/settings");
  const [noisy, quiet] = [agentIn(demo.data, "load"), agentIn(demo.data, "petty-cash")];
  const envelopes = await Promise.all(
    Array.from({ length: CONNECTIONS * PIPELINED }, (_unused, position) => {
      const action = {
        ...noisy.example,
        params: { ...noisy.example.params, reference: `FLOOD-${position}` },
      };
      return noisy.sign("procura-intent+jwt", {
        jti: `${position}`,
        grant: noisy.grant,
        model: noisy.model,
        action,
      });
    }),
  );
  const { statuses, stop } = flood(demo.url, envelopes);
  try {
    await expect.poll(() => statuses[429] ?? 0, { timeout: 60_000 }).toBeGreaterThan(5000);
    const paid = await quiet.pay("5.00 EUR");
    expect(await quiet.outcome(paid.id)).toMatchObject({ status: "executed" });
    await ada.getByRole("button", { name: "Freeze everything" }).click();
    await ada.getByLabel("Reason").fill("An agent is flooding us");
    await ada.getByRole("button", { name: "Sign and freeze" }).click();
    await expect(ada.getByText("froze the whole realm")).toBeVisible({ timeout: 60_000 });
    expect(await quiet.pay("5.00 EUR")).toMatchObject({ status: "denied" });
    expect(Number(execFileSync("ps", ["-o", "rss=", "-p", String(demo.pid)])) / 1024).toBeLessThan(
      MAX_RESIDENT_MB,
    );
  } finally {
    stop();
  }
  expect(statuses[200]).toBeGreaterThan(0);
  expect(Object.keys(statuses).filter((status) => !["200", "429", "503"].includes(status))).toEqual([]);
});
