
-- The search index.
CREATE TABLE "chunk_search" (
    "chunk_id" INTEGER PRIMARY KEY,
    "words" tsvector NOT NULL
);
CREATE INDEX "chunk_search_words_idx" ON "chunk_search" USING gin ("words");
