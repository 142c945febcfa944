CREATE TABLE "Realm" ("id" TEXT NOT NULL PRIMARY KEY, "size" BIGINT NOT NULL, "checkpoint" TEXT NOT NULL);

-- A decided intent takes about 2.5 KB, mostly digests, which PostgreSQL would otherwise try to compress.
CREATE TABLE "Entry" (
  "realm" TEXT NOT NULL,
  "index" BIGINT NOT NULL,
  "leaf" TEXT NOT NULL,
  "objects" TEXT,
  "attachments" TEXT,
  PRIMARY KEY ("realm", "index")
) WITH (toast_tuple_target = 4080);

CREATE TABLE "TreeNode" (
  "realm" TEXT NOT NULL,
  "level" INTEGER NOT NULL,
  "index" BIGINT NOT NULL,
  "hash" TEXT NOT NULL,
  PRIMARY KEY ("realm", "level", "index")
);

CREATE TABLE "Snapshot" (
  "realm" TEXT NOT NULL PRIMARY KEY,
  "size" BIGINT NOT NULL,
  "content" BYTEA NOT NULL,
  "signature" TEXT NOT NULL
);
