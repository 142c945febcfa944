import { listRecords, recordQuerySchema } from "../../../features/bank/list-records";
import { readPaymentRunAs, runOptionsSchema } from "../../../features/batches/payment-run";
import { billQuerySchema, findBills } from "../../../features/records/find-bills";
import { MAX_RUN_BYTES } from "../../../formats/iso20022/transfers";
import { isRefusal, parseWith } from "../../../kernel/refusal";
import { paymentRunSchema, recordViewSchema } from "../../../sdk/bank-wire";
import { billSchema } from "../../../sdk/tool-wire";
import { pageOf } from "../../../sdk/wire";
import { readBody } from "../body";
import type { Route } from "../route";

export const bankRoutes: Route[] = [
  {
    method: "GET",
    path: "/api/v1/records",
    docs: {
      id: "listRecords",
      summary: "The payments that the caller could refund or repair, newest first",
      query: recordQuerySchema,
      answer: pageOf(recordViewSchema),
    },
    auth: "bearer",
    async handle({ query }, gateway, caller) {
      const filter = parseWith(recordQuerySchema, query, "invalid_query");
      return isRefusal(filter) ? filter : listRecords(gateway, caller, filter);
    },
  },
  {
    method: "GET",
    path: "/api/v1/bills",
    docs: {
      id: "listBills",
      summary: "The bills that the caller could pay, earliest due first",
      query: billQuerySchema,
      answer: pageOf(billSchema),
    },
    auth: "bearer",
    async handle({ query }, gateway, caller) {
      const filter = parseWith(billQuerySchema, query, "invalid_query");
      return isRefusal(filter) ? filter : findBills(gateway, caller, filter);
    },
  },
  {
    method: "POST",
    path: "/api/v1/payment-runs",
    docs: {
      id: "readPaymentRun",
      summary: "Turn a pain.001 file into the lines of a batch",
      description: "It changes nothing. Upload the lines as a document, and sign a batch over them.",
      query: runOptionsSchema,
      body: "application/xml",
      answer: paymentRunSchema,
    },
    auth: "bearer",
    async handle({ query, request }, gateway, caller) {
      const options = parseWith(runOptionsSchema, query, "invalid_query");
      if (isRefusal(options)) return options;
      const file = await readBody(request, MAX_RUN_BYTES);
      return isRefusal(file) ? file : readPaymentRunAs(gateway, caller, file, options);
    },
  },
];
