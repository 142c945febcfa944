ALTER TABLE "FiledPayment" ADD COLUMN "folder" TEXT;

CREATE TABLE "BankFolder" (
  "realm" TEXT NOT NULL,
  "connector" TEXT NOT NULL,
  "id" TEXT NOT NULL,
  "mark" TEXT NOT NULL,
  PRIMARY KEY ("realm", "connector")
);
