CREATE TABLE "Endorsement" (
  "realm" TEXT NOT NULL,
  "vkey" TEXT NOT NULL,
  "by" TEXT NOT NULL,
  "line" TEXT NOT NULL,
  PRIMARY KEY ("realm", "vkey", "by")
);
