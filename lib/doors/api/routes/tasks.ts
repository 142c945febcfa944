import { readTask, requestTask } from "../../../features/grants/tasks";
import { SIGNED_TYPES } from "../../../sdk/request-types";
import { taskRequestSchema, taskSchema } from "../../../sdk/task-wire";
import type { Route } from "../route";

export const taskRoutes: Route[] = [
  {
    method: "POST",
    path: "/api/v1/tasks",
    docs: {
      id: "requestTask",
      summary: "Ask two admins for a task grant",
      description: "The same request on the same day gives the same task.",
      claims: taskRequestSchema,
      answer: taskSchema,
    },
    auth: "signed",
    typ: SIGNED_TYPES.task,
    handle: (_call, signed) => requestTask(signed),
  },
  {
    method: "GET",
    path: "/api/v1/tasks/:id",
    docs: { id: "getTask", summary: "Whether a task has been granted", answer: taskSchema },
    auth: "bearer",
    handle: ({ path }, gateway, caller) => readTask(gateway, caller, path.id!),
  },
];
