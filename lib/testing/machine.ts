import { payment } from "../demo/scripted-agent";

let references = 0;

/**
 * A machine whose clocks are scripted by a rig's true time. Its wall clock is `error` ahead, and its
 * processes' own clocks miss whatever it has `slept`.
 */
export function machineOf({ clock }, { error = 0, boot = "first", bootedAt = clock.now - 3_600_000 } = {}) {
  const machine = { error, slept: 0 };
  const clocks = {
    wall: () => clock.now + machine.error,
    elapsed: () => clock.now - machine.slept,
    uptime: () => clock.now - bootedAt,
    boot,
  };
  return Object.assign(machine, { runs: (dependencies) => ({ ...dependencies, clock: clocks }) });
}

/** Pays 10.00 EUR in a request that is dated by the agent's own clock. */
export function payAt(bot, gateway, time) {
  const iat = Math.floor(time / 1000);
  const action = payment("main", "acme", "10.00 EUR", `DATED-${++references}`);
  return bot.via(gateway).propose(action, { iat, exp: iat + 60 });
}
