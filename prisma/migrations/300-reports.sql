ALTER TABLE "Intent" ADD COLUMN "money" TEXT;
ALTER TABLE "Intent" ADD COLUMN "heldBy" TEXT;
ALTER TABLE "Intent" ADD COLUMN "deniedBy" TEXT;
ALTER TABLE "Intent" ADD COLUMN "mismatched" BOOLEAN;
UPDATE "Intent" SET "mismatched" = TRUE WHERE "id" IN (
  SELECT "intent" FROM "BankLine" WHERE "outcome" IN ('amount_differs', 'account_differs', 'debited_twice')
);
DROP INDEX "Intent_realm_reference_entry_idx";
CREATE INDEX "Vote_realm_person_idx" ON "Vote" ("realm", "person");

CREATE TABLE "BlockSummary" (
  "realm" TEXT NOT NULL,
  "kind" TEXT NOT NULL,
  "block" INTEGER NOT NULL,
  "content" TEXT NOT NULL,
  PRIMARY KEY ("realm", "kind", "block")
);

CREATE TABLE "Recall" (
  "intent" TEXT NOT NULL PRIMARY KEY,
  "realm" TEXT NOT NULL,
  "entry" BIGINT NOT NULL,
  "time" BIGINT NOT NULL,
  "person" TEXT NOT NULL,
  "stage" TEXT NOT NULL,
  "recovered" TEXT
);
CREATE INDEX "Recall_realm_entry_idx" ON "Recall" ("realm", "entry");
