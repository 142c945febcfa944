CREATE TABLE "Bill" (
  "realm" TEXT NOT NULL,
  "tag" TEXT NOT NULL,
  "core" TEXT NOT NULL,
  "id" TEXT NOT NULL,
  "account" TEXT NOT NULL,
  "payee" TEXT NOT NULL,
  "amount" TEXT NOT NULL,
  "currency" TEXT NOT NULL,
  "reference" TEXT NOT NULL,
  "folded" TEXT NOT NULL,
  "dueOn" TEXT NOT NULL,
  "status" TEXT NOT NULL,
  "entry" BIGINT NOT NULL,
  PRIMARY KEY ("realm", "tag")
);
CREATE INDEX "Bill_realm_status_dueOn_id_idx" ON "Bill" ("realm", "status", "dueOn", "id");
CREATE INDEX "Bill_realm_folded_idx" ON "Bill" ("realm", "folded");
CREATE INDEX "Bill_realm_id_idx" ON "Bill" ("realm", "id");
CREATE TABLE "BillReservation" (
  "realm" TEXT NOT NULL,
  "bill" TEXT NOT NULL,
  "plan" TEXT NOT NULL,
  PRIMARY KEY ("realm", "bill")
);
INSERT INTO "BillReservation" ("realm", "bill", "plan")
  SELECT "realm", "id", "reservedBy" FROM "LedgerInvoice" WHERE "reservedBy" IS NOT NULL;
