import { z } from "zod";
import { assignmentSchema } from "../../../features/oversight/brief";
import { giveVerdict, verdictBodySchema } from "../../../features/oversight/give-verdict";
import { assignmentQuerySchema, listAssignments } from "../../../features/oversight/list-assignments";
import { MAX_REQUEST_BYTES } from "../../../kernel/agents/request";
import { VERDICTS } from "../../../kernel/oversight/panel";
import { readBody } from "../body";
import type { Route } from "../route";

export const reviewRoutes: Route[] = [
  {
    method: "GET",
    path: "/api/v1/reviews",
    docs: {
      id: "listReviews",
      summary: "What awaits this reviewer's verdict",
      description: "The access token is signed by the reviewer, and its iss is the reviewer's id.",
      query: assignmentQuerySchema,
      answer: z.object({ items: z.array(assignmentSchema) }),
    },
    auth: "reviewer",
    async handle({ query, request }, gateway, caller) {
      const gone = new AbortController();
      const abort = () => gone.abort();
      request.socket.once("close", abort);
      return listAssignments(gateway, caller, query, gone.signal).finally(() =>
        request.socket.off("close", abort),
      );
    },
  },
  {
    method: "POST",
    path: "/api/v1/reviews/:id/verdict",
    docs: {
      id: "giveVerdict",
      summary: "Give a signed verdict",
      description:
        "A reviewer answers once. A body that cannot be read counts as its answer, and a person then decides.",
      body: verdictBodySchema,
      answer: z.object({ id: z.string(), verdict: z.enum(VERDICTS) }),
    },
    auth: "reviewer",
    handle: async ({ path, request }, gateway, caller) =>
      giveVerdict(gateway, caller, path.id!, await readBody(request, MAX_REQUEST_BYTES)),
  },
];
