import { authorityOf } from "../../../features/grants/authority";
import { delegateGrant } from "../../../features/grants/delegate-grant";
import { todayFor } from "../../../features/grants/today";
import { listPayees, payeeQuerySchema } from "../../../features/payees/list-payees";
import { delegationSchema, GRANT_TYPE } from "../../../kernel/grants/delegate-grant";
import { isRefusal, parseWith } from "../../../kernel/refusal";
import { todaySchema } from "../../../sdk/tool-wire";
import { authoritySchema, pageOf, payeeSchema, subAgentSchema } from "../../../sdk/wire";
import type { Route } from "../route";

export const authorityRoutes: Route[] = [
  {
    method: "GET",
    path: "/api/v1/authority",
    docs: {
      id: "getAuthority",
      summary: "What the caller may do, and what remains of its limits",
      answer: authoritySchema,
    },
    auth: "bearer",
    handle: (_call, gateway, caller) => authorityOf(gateway, caller),
  },
  {
    method: "GET",
    path: "/api/v1/today",
    docs: {
      id: "getToday",
      summary: "The bank's date, and the cut-offs of the caller's operations",
      answer: todaySchema,
    },
    auth: "bearer",
    handle: (_call, gateway, caller) => todayFor(gateway, caller),
  },
  {
    method: "POST",
    path: "/api/v1/grants",
    docs: {
      id: "attenuate",
      summary: "Narrow a grant for a sub-agent",
      description: "The grant's id is the digest of what was signed, so retry with the very same JWS.",
      claims: delegationSchema,
      answer: subAgentSchema,
    },
    auth: "signed",
    typ: GRANT_TYPE,
    handle: (_call, signed) => delegateGrant(signed),
  },
  {
    method: "GET",
    path: "/api/v1/payees",
    docs: {
      id: "listPayees",
      summary: "The payees that the caller could pay",
      query: payeeQuerySchema,
      answer: pageOf(payeeSchema),
    },
    auth: "bearer",
    async handle({ query }, gateway, caller) {
      const filter = parseWith(payeeQuerySchema, query, "invalid_query");
      return isRefusal(filter) ? filter : listPayees(gateway, caller, filter);
    },
  },
];
