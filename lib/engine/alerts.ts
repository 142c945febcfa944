import { newSalt } from "../adapters/keys/salt";
import type { Notice } from "../adapters/notify/notice";

/** A fault that keeps being raised is news again only after it has not been raised for this long. */
export const QUIET_MS = 3_600_000;

/** A fault that makes no entry. Like any notice, it holds nothing that an agent or another server wrote. */
export interface Alert extends Notice {
  /** By default, every realm in the process. */
  realm?: string;
  /** Tells apart faults of one type, such as an agent's id. */
  key?: string;
}

export interface RaisedAlert {
  id: string;
  notice: Notice;
}

/** Alerts are kept in memory and sent from there, since the fault may be the database's. */
export interface Alerts {
  /** Returns at once and never throws. It may be called every time that the fault is seen. */
  raise(alert: Alert): void;
  /** Those of a realm's alerts that were last raised within `QUIET_MS`. */
  current(realm: string): RaisedAlert[];
}

export function alertsInMemory(elapsed: () => number): Alerts {
  const raised = new Map<string, RaisedAlert & { realm: string | undefined; lastSeen: number }>();
  const isCurrent = ({ lastSeen }: { lastSeen: number }) => elapsed() - lastSeen < QUIET_MS;
  return {
    raise({ realm, key, ...notice }) {
      const name = JSON.stringify([realm, notice.type, key]);
      const earlier = raised.get(name);
      if (earlier && isCurrent(earlier)) earlier.lastSeen = elapsed();
      else raised.set(name, { id: `msg_${newSalt()}`, notice, realm, lastSeen: elapsed() });
    },
    current(realm) {
      for (const [name, alert] of raised) if (!isCurrent(alert)) raised.delete(name);
      return [...raised.values()].filter((alert) => (alert.realm ?? realm) === realm);
    },
  };
}
