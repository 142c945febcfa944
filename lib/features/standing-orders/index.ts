import "server-only";

export { listStandingOrders, type StandingOrderView } from "./list-standing-orders";
