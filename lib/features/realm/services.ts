import { startDispatcher } from "../../engine/dispatcher";
import type { Gateway } from "../../engine/gateway";
import { startDispatch } from "../../engine/outside-dispatcher";
import type { Service } from "../../engine/repeat";
import { startTimers } from "../../engine/timers";
import { startClockWatch } from "../../engine/watch-clock";
import { startAwaitingPayees } from "../bank/awaited-payees";
import { startInboxes } from "../bank/inbox";
import { startEndorsing } from "../evidence/endorsements";
import { startPinning } from "../connectors/pin-tools";
import { startErasing } from "../evidence/erasure/sweep";
import { startWitnessing } from "../evidence/witnessing";
import { startDelivery } from "../notifications/deliver";
import { startAlerts } from "../notifications/send-alerts";
import { startRunner } from "../plans/start-runner";
import { startRechecks, startReleases } from "../queue/recheck";
import { startDigests } from "../reports/digest";
import { startSummaries } from "../reports/summaries";
import { startStandingOrders } from "../standing-orders/pay-in-sandbox";
import { startUpgrade } from "./upgrade";

/** What a serving gateway does on its own. They stop in reverse order, so the last spends are settled and witnessed. */
export const SERVICES: ((gateway: Gateway) => Service)[] = [
  startUpgrade,
  startAlerts,
  startClockWatch,
  startWitnessing,
  startDispatcher,
  startDispatch,
  startTimers,
  startRechecks,
  startReleases,
  startDelivery,
  startErasing,
  startEndorsing,
  startRunner,
  startStandingOrders,
  startInboxes,
  startPinning,
  startAwaitingPayees,
  startSummaries,
  startDigests,
];
