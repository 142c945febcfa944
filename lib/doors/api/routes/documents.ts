import {
  documentTooLarge,
  MAX_DOCUMENT_BYTES,
  storeDocument,
} from "../../../features/intents/documents/store-document";
import { documentSchema } from "../../../sdk/wire";
import type { Route } from "../route";

export const documentRoutes: Route[] = [
  {
    method: "POST",
    path: "/api/v1/documents",
    docs: {
      id: "upload",
      summary: "Store a file of up to 200 MB",
      body: "application/octet-stream",
      answer: documentSchema,
    },
    auth: "bearer",
    async handle({ request }, gateway, caller) {
      if (Number(request.headers["content-length"]) > MAX_DOCUMENT_BYTES) return documentTooLarge;
      // A refusal half-way must leave the connection open, or it could not be sent.
      return storeDocument(gateway, caller, request.iterator({ destroyOnReturn: false }));
    },
  },
];
