import { orThrow } from "../../../kernel/refusal";

/** Takes back a minute in which nothing happened, and has the admins acknowledge that. */
export async function playSetBack(stage) {
  const to = stage.saved.time;
  await stage.advance(60_000);
  const command = { kind: "clock.set", to, mayGoBack: true };
  const { index } = orThrow(await stage.gateway.submit({ command, sequel: [] })).entry;
  stage.saved.time = to;
  await stage.change({ kind: "outage.acknowledge", first: index, last: index, reason: "The clock was fast" });
}
