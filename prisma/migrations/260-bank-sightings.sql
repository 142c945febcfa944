CREATE TABLE "BankSightings" (
  "realm" TEXT NOT NULL,
  "account" TEXT NOT NULL,
  "sequence" BIGINT NOT NULL,
  "day" TEXT NOT NULL,
  "content" TEXT NOT NULL,
  PRIMARY KEY ("realm", "account", "sequence")
);
CREATE INDEX "BankSightings_realm_account_day_idx" ON "BankSightings" ("realm", "account", "day");
CREATE INDEX "BankLine_realm_account_day_idx" ON "BankLine" ("realm", "account", "day");
