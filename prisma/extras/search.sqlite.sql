
-- The search index. Its rowid is a chunk's id, and it keeps no text.
-- The shortest prefixes that are searched have lists of their own, since each can stand for thousands of words.
CREATE VIRTUAL TABLE "chunk_search" USING fts5(words, content='', contentless_delete=1, tokenize='ascii', prefix='3 4');
INSERT INTO "chunk_search" ("chunk_search", rank) VALUES ('automerge', 8), ('hashsize', 8388608);
