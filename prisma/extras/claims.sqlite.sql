
-- Without a rowid the table is its own index, and half the size.
DROP TABLE "Claim";
CREATE TABLE "Claim" (
    "hash" BIGINT NOT NULL,
    "partId" INTEGER NOT NULL,

    PRIMARY KEY ("hash", "partId")
) WITHOUT ROWID;
