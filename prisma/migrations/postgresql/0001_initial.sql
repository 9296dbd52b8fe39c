-- CreateSchema
CREATE SCHEMA IF NOT EXISTS "public";

-- CreateTable
CREATE TABLE "User" (
    "id" TEXT NOT NULL,
    "name" TEXT NOT NULL,
    "email" TEXT NOT NULL,
    "emailVerified" BOOLEAN NOT NULL DEFAULT true,
    "image" TEXT,
    "handle" TEXT NOT NULL,
    "role" TEXT NOT NULL,
    "status" TEXT NOT NULL,
    "createdAt" TIMESTAMP(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,
    "updatedAt" TIMESTAMP(3) NOT NULL,

    CONSTRAINT "User_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "SignIn" (
    "id" TEXT NOT NULL,
    "token" TEXT NOT NULL,
    "userId" TEXT NOT NULL,
    "ipAddress" TEXT,
    "userAgent" TEXT,
    "expiresAt" TIMESTAMP(3) NOT NULL,
    "createdAt" TIMESTAMP(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,
    "updatedAt" TIMESTAMP(3) NOT NULL,

    CONSTRAINT "SignIn_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "Credential" (
    "id" TEXT NOT NULL,
    "providerId" TEXT NOT NULL,
    "accountId" TEXT NOT NULL,
    "userId" TEXT NOT NULL,
    "password" TEXT,
    "accessToken" TEXT,
    "refreshToken" TEXT,
    "idToken" TEXT,
    "accessTokenExpiresAt" TIMESTAMP(3),
    "refreshTokenExpiresAt" TIMESTAMP(3),
    "scope" TEXT,
    "createdAt" TIMESTAMP(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,
    "updatedAt" TIMESTAMP(3) NOT NULL,

    CONSTRAINT "Credential_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "Verification" (
    "id" TEXT NOT NULL,
    "identifier" TEXT NOT NULL,
    "value" TEXT NOT NULL,
    "expiresAt" TIMESTAMP(3) NOT NULL,
    "createdAt" TIMESTAMP(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,
    "updatedAt" TIMESTAMP(3) NOT NULL,

    CONSTRAINT "Verification_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "ApiToken" (
    "id" TEXT NOT NULL,
    "hash" TEXT NOT NULL,
    "name" TEXT NOT NULL,
    "ending" TEXT NOT NULL,
    "userId" TEXT NOT NULL,
    "createdAt" TIMESTAMP(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,
    "lastUsedAt" TIMESTAMP(3),

    CONSTRAINT "ApiToken_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "AccountLink" (
    "hash" TEXT NOT NULL,
    "userId" TEXT,
    "expiresAt" TIMESTAMP(3) NOT NULL,

    CONSTRAINT "AccountLink_pkey" PRIMARY KEY ("hash")
);

-- CreateTable
CREATE TABLE "AttemptCount" (
    "key" TEXT NOT NULL,
    "count" INTEGER NOT NULL,
    "expiresAt" TIMESTAMP(3) NOT NULL,

    CONSTRAINT "AttemptCount_pkey" PRIMARY KEY ("key")
);

-- CreateTable
CREATE TABLE "AdviceItem" (
    "id" TEXT NOT NULL,
    "projectId" TEXT NOT NULL,
    "detector" TEXT NOT NULL,
    "mergedIntoId" TEXT,
    "wording" TEXT,
    "createdAt" TIMESTAMP(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,

    CONSTRAINT "AdviceItem_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "AdviceSignature" (
    "itemId" TEXT NOT NULL,
    "signature" TEXT NOT NULL,
    "version" INTEGER NOT NULL,

    CONSTRAINT "AdviceSignature_pkey" PRIMARY KEY ("itemId","signature")
);

-- CreateTable
CREATE TABLE "AdviceReport" (
    "id" TEXT NOT NULL,
    "projectId" TEXT,
    "sessionId" TEXT,
    "subject" TEXT NOT NULL,
    "basis" TEXT NOT NULL,
    "model" TEXT,
    "itemCount" INTEGER NOT NULL,
    "content" TEXT NOT NULL,
    "createdAt" TIMESTAMP(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,

    CONSTRAINT "AdviceReport_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "AdviceDigest" (
    "projectId" TEXT NOT NULL,
    "basis" TEXT NOT NULL,
    "madeAt" TIMESTAMP(3) NOT NULL,
    "advice" TEXT NOT NULL,

    CONSTRAINT "AdviceDigest_pkey" PRIMARY KEY ("projectId")
);

-- CreateTable
CREATE TABLE "FindingDismissal" (
    "sessionId" TEXT NOT NULL,
    "signature" TEXT NOT NULL,
    "reason" TEXT NOT NULL,

    CONSTRAINT "FindingDismissal_pkey" PRIMARY KEY ("sessionId","signature")
);

-- CreateTable
CREATE TABLE "LibraryFile" (
    "id" TEXT NOT NULL,
    "path" TEXT NOT NULL,
    "dialect" TEXT NOT NULL,
    "text" TEXT NOT NULL,
    "hash" TEXT NOT NULL,
    "authorName" TEXT NOT NULL,
    "updatedByName" TEXT NOT NULL,
    "updatedAt" TIMESTAMP(3) NOT NULL,

    CONSTRAINT "LibraryFile_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "AgentFileVersion" (
    "id" SERIAL NOT NULL,
    "fileId" TEXT NOT NULL,
    "action" TEXT NOT NULL,
    "path" TEXT NOT NULL,
    "dialect" TEXT,
    "text" TEXT,
    "linkTarget" TEXT,
    "actorId" TEXT NOT NULL,
    "actorName" TEXT NOT NULL,
    "at" TIMESTAMP(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,

    CONSTRAINT "AgentFileVersion_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "Alert" (
    "id" TEXT NOT NULL,
    "kind" TEXT NOT NULL,
    "title" TEXT NOT NULL,
    "body" TEXT NOT NULL,
    "href" TEXT NOT NULL,
    "subjectId" TEXT,
    "createdAt" TIMESTAMP(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,
    "delivery" TEXT NOT NULL,
    "attempts" INTEGER NOT NULL DEFAULT 0,
    "nextAttemptAt" TIMESTAMP(3),
    "deliveryError" TEXT,

    CONSTRAINT "Alert_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "AlertRead" (
    "alertId" TEXT NOT NULL,
    "actorId" TEXT NOT NULL,

    CONSTRAINT "AlertRead_pkey" PRIMARY KEY ("alertId","actorId")
);

-- CreateTable
CREATE TABLE "Setting" (
    "key" TEXT NOT NULL,
    "value" TEXT NOT NULL,

    CONSTRAINT "Setting_pkey" PRIMARY KEY ("key")
);

-- CreateTable
CREATE TABLE "AuditEntry" (
    "id" SERIAL NOT NULL,
    "at" TIMESTAMP(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,
    "actorId" TEXT NOT NULL,
    "actorName" TEXT NOT NULL,
    "action" TEXT NOT NULL,
    "target" TEXT NOT NULL,
    "detail" TEXT NOT NULL,

    CONSTRAINT "AuditEntry_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "LogFile" (
    "path" TEXT NOT NULL,
    "source" TEXT NOT NULL,
    "revision" TEXT NOT NULL,
    "signature" TEXT NOT NULL,
    "readerVersion" INTEGER NOT NULL,
    "size" BIGINT NOT NULL,
    "readBytes" BIGINT NOT NULL,
    "fingerprint" TEXT NOT NULL,
    "state" TEXT,
    "badLines" INTEGER NOT NULL,
    "problem" TEXT,

    CONSTRAINT "LogFile_pkey" PRIMARY KEY ("path")
);

-- CreateTable
CREATE TABLE "Part" (
    "id" SERIAL NOT NULL,
    "ownerId" TEXT NOT NULL,
    "source" TEXT NOT NULL,
    "thread" TEXT NOT NULL,
    "sessionId" TEXT NOT NULL,
    "logPath" TEXT,
    "parent" TEXT,
    "forkedFrom" TEXT,
    "holdsCopies" BOOLEAN NOT NULL,
    "holdsEvents" BOOLEAN NOT NULL,
    "origins" TEXT NOT NULL,
    "startedAt" BIGINT,
    "seenAt" BIGINT NOT NULL,
    "folderId" TEXT NOT NULL,
    "contested" BOOLEAN NOT NULL DEFAULT false,
    "facts" BYTEA NOT NULL,
    "given" TEXT,
    "revision" TEXT,

    CONSTRAINT "Part_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "Chunk" (
    "id" SERIAL NOT NULL,
    "partId" INTEGER NOT NULL,
    "seq" INTEGER NOT NULL,
    "bytes" INTEGER NOT NULL,
    "sessionId" TEXT,
    "firstNumber" INTEGER NOT NULL DEFAULT 0,
    "shown" INTEGER NOT NULL DEFAULT 0,
    "hidden" TEXT NOT NULL DEFAULT '[]',
    "indexed" BOOLEAN NOT NULL DEFAULT false,

    CONSTRAINT "Chunk_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "ChunkBody" (
    "chunkId" INTEGER NOT NULL,
    "outline" BYTEA NOT NULL,
    "requests" BYTEA NOT NULL,
    "searched" BYTEA NOT NULL,
    "events" BYTEA NOT NULL,

    CONSTRAINT "ChunkBody_pkey" PRIMARY KEY ("chunkId")
);

-- CreateTable
CREATE TABLE "Claim" (
    "hash" BIGINT NOT NULL,
    "partId" INTEGER NOT NULL,

    CONSTRAINT "Claim_pkey" PRIMARY KEY ("hash","partId")
);

-- CreateTable
CREATE TABLE "PendingClaims" (
    "id" SERIAL NOT NULL,
    "partId" INTEGER NOT NULL,
    "hashes" TEXT NOT NULL,

    CONSTRAINT "PendingClaims_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "StaleSession" (
    "id" TEXT NOT NULL,
    "stamp" TEXT NOT NULL,

    CONSTRAINT "StaleSession_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "Tombstone" (
    "ownerId" TEXT NOT NULL,
    "source" TEXT NOT NULL,
    "thread" TEXT NOT NULL,

    CONSTRAINT "Tombstone_pkey" PRIMARY KEY ("ownerId","source","thread")
);

-- CreateTable
CREATE TABLE "Folder" (
    "id" TEXT NOT NULL,
    "ownerId" TEXT NOT NULL,
    "isDemo" BOOLEAN NOT NULL,
    "path" TEXT NOT NULL,
    "remote" TEXT,
    "repoRoot" TEXT,
    "repoId" TEXT,
    "hasBranch" BOOLEAN NOT NULL,
    "diskRoot" TEXT,
    "diskMain" TEXT,
    "diskRemote" TEXT,
    "identityId" TEXT NOT NULL DEFAULT '',
    "identityName" TEXT NOT NULL DEFAULT '',
    "identityRemote" TEXT,
    "root" TEXT,
    "pinnedProjectId" TEXT,
    "projectId" TEXT NOT NULL DEFAULT '',

    CONSTRAINT "Folder_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "StaleProject" (
    "id" TEXT NOT NULL,

    CONSTRAINT "StaleProject_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "Job" (
    "id" TEXT NOT NULL,
    "kind" TEXT NOT NULL,
    "input" TEXT NOT NULL,
    "dedupeKey" TEXT,
    "activeKey" TEXT,
    "actorId" TEXT NOT NULL,
    "actorName" TEXT NOT NULL,
    "actorRole" TEXT NOT NULL,
    "status" TEXT NOT NULL,
    "attemptsLeft" INTEGER NOT NULL,
    "runAt" TIMESTAMP(3) NOT NULL,
    "leaseId" TEXT,
    "leaseUntil" TIMESTAMP(3),
    "progress" TEXT,
    "result" TEXT,
    "error" TEXT,
    "tokens" BIGINT NOT NULL DEFAULT 0,
    "costNanos" BIGINT,
    "createdAt" TIMESTAMP(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,
    "finishedAt" TIMESTAMP(3),

    CONSTRAINT "Job_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "ModelCall" (
    "id" SERIAL NOT NULL,
    "at" TIMESTAMP(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,
    "purpose" TEXT NOT NULL,
    "model" TEXT NOT NULL,
    "jobId" TEXT,
    "inputTokens" INTEGER,
    "outputTokens" INTEGER,
    "costNanos" BIGINT,

    CONSTRAINT "ModelCall_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "ModelResult" (
    "key" TEXT NOT NULL,
    "task" TEXT NOT NULL,
    "value" TEXT NOT NULL,
    "sessionId" TEXT,
    "projectId" TEXT,
    "createdAt" TIMESTAMP(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,

    CONSTRAINT "ModelResult_pkey" PRIMARY KEY ("key")
);

-- CreateTable
CREATE TABLE "SessionAnalysis" (
    "sessionId" TEXT NOT NULL,
    "model" TEXT NOT NULL,
    "method" TEXT NOT NULL,
    "sessionChangedAt" TIMESTAMP(3) NOT NULL,
    "summary" TEXT NOT NULL,
    "thinned" BOOLEAN NOT NULL,
    "createdAt" TIMESTAMP(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,

    CONSTRAINT "SessionAnalysis_pkey" PRIMARY KEY ("sessionId")
);

-- CreateTable
CREATE TABLE "Document" (
    "id" TEXT NOT NULL,
    "title" TEXT NOT NULL,
    "origin" TEXT NOT NULL,
    "url" TEXT,
    "company" TEXT,
    "form" TEXT,
    "filedAt" TIMESTAMP(3),
    "addedAt" TIMESTAMP(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,
    "addedById" TEXT NOT NULL,
    "fingerprint" TEXT NOT NULL,
    "passageCount" INTEGER NOT NULL,
    "termCount" INTEGER NOT NULL,

    CONSTRAINT "Document_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "Passage" (
    "documentId" TEXT NOT NULL,
    "number" INTEGER NOT NULL,
    "text" TEXT NOT NULL,
    "heading" TEXT,
    "page" INTEGER,

    CONSTRAINT "Passage_pkey" PRIMARY KEY ("documentId","number")
);

-- CreateTable
CREATE TABLE "Posting" (
    "term" TEXT NOT NULL,
    "documentId" TEXT NOT NULL,
    "entries" TEXT NOT NULL,

    CONSTRAINT "Posting_pkey" PRIMARY KEY ("term","documentId")
);

-- CreateTable
CREATE TABLE "InboxItem" (
    "id" TEXT NOT NULL,
    "projectId" TEXT NOT NULL,
    "detector" TEXT NOT NULL,
    "category" TEXT NOT NULL,
    "severity" TEXT NOT NULL,
    "title" TEXT NOT NULL,
    "searchText" TEXT NOT NULL,
    "sessionCount" INTEGER NOT NULL,
    "tier" INTEGER NOT NULL,
    "rank" INTEGER NOT NULL,
    "recurs" BOOLEAN NOT NULL,
    "retiredFrom" TEXT,
    "advice" TEXT NOT NULL,
    "createdAt" TIMESTAMP(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,
    "status" TEXT NOT NULL DEFAULT 'open',
    "decision" TEXT,
    "dismissReason" TEXT,
    "snoozedUntil" TIMESTAMP(3),
    "returnAtSessions" INTEGER,
    "assigneeId" TEXT,
    "fixedAt" TIMESTAMP(3),
    "baselineFrom" TIMESTAMP(3),
    "verdict" TEXT,
    "version" INTEGER NOT NULL DEFAULT 0,
    "changedAt" TIMESTAMP(3),
    "activity" INTEGER NOT NULL DEFAULT 0,

    CONSTRAINT "InboxItem_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "ItemEvent" (
    "id" SERIAL NOT NULL,
    "itemId" TEXT NOT NULL,
    "at" TIMESTAMP(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,
    "actorId" TEXT NOT NULL,
    "actorName" TEXT NOT NULL,
    "kind" TEXT NOT NULL,
    "summary" TEXT NOT NULL,
    "comment" TEXT,
    "version" INTEGER,
    "previous" TEXT,

    CONSTRAINT "ItemEvent_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "ItemVote" (
    "itemId" TEXT NOT NULL,
    "personId" TEXT NOT NULL,
    "personName" TEXT NOT NULL,
    "agrees" BOOLEAN NOT NULL,

    CONSTRAINT "ItemVote_pkey" PRIMARY KEY ("itemId","personId")
);

-- CreateTable
CREATE TABLE "ItemReader" (
    "itemId" TEXT NOT NULL,
    "personId" TEXT NOT NULL,
    "seen" INTEGER NOT NULL DEFAULT 0,
    "mentioned" BOOLEAN NOT NULL DEFAULT false,

    CONSTRAINT "ItemReader_pkey" PRIMARY KEY ("itemId","personId")
);

-- CreateTable
CREATE TABLE "Fix" (
    "id" TEXT NOT NULL,
    "itemId" TEXT NOT NULL,
    "state" TEXT NOT NULL,
    "author" TEXT NOT NULL,
    "summary" TEXT NOT NULL,
    "root" TEXT,
    "revision" INTEGER NOT NULL DEFAULT 1,
    "createdAt" TIMESTAMP(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,
    "appliedAt" TIMESTAMP(3),

    CONSTRAINT "Fix_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "FixFile" (
    "fixId" TEXT NOT NULL,
    "path" TEXT NOT NULL,
    "base" TEXT,
    "text" TEXT NOT NULL,
    "addition" BOOLEAN NOT NULL DEFAULT false,
    "receipt" TEXT,

    CONSTRAINT "FixFile_pkey" PRIMARY KEY ("fixId","path")
);

-- CreateTable
CREATE TABLE "FixApproval" (
    "fixId" TEXT NOT NULL,
    "personId" TEXT NOT NULL,
    "personName" TEXT NOT NULL,

    CONSTRAINT "FixApproval_pkey" PRIMARY KEY ("fixId","personId")
);

-- CreateTable
CREATE TABLE "ReviewPolicy" (
    "projectId" TEXT NOT NULL,
    "approvalsRequired" INTEGER NOT NULL,

    CONSTRAINT "ReviewPolicy_pkey" PRIMARY KEY ("projectId")
);

-- CreateTable
CREATE TABLE "ExecutorRun" (
    "id" TEXT NOT NULL,
    "itemId" TEXT NOT NULL,
    "executor" TEXT NOT NULL,
    "root" TEXT NOT NULL,
    "output" TEXT NOT NULL DEFAULT '',
    "diff" TEXT,
    "createdAt" TIMESTAMP(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,

    CONSTRAINT "ExecutorRun_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "Run" (
    "id" TEXT NOT NULL,
    "kind" TEXT NOT NULL,
    "threadId" TEXT NOT NULL,
    "agentId" TEXT NOT NULL,
    "agentName" TEXT NOT NULL,
    "file" TEXT NOT NULL,
    "projectId" TEXT,
    "actorId" TEXT NOT NULL,
    "actorName" TEXT NOT NULL,
    "prompt" TEXT NOT NULL,
    "input" TEXT NOT NULL,
    "limits" TEXT NOT NULL,
    "status" TEXT NOT NULL,
    "model" TEXT,
    "steps" TEXT NOT NULL DEFAULT '[]',
    "answer" TEXT NOT NULL DEFAULT '',
    "result" TEXT,
    "error" TEXT,
    "turns" INTEGER NOT NULL DEFAULT 0,
    "tokens" INTEGER NOT NULL DEFAULT 0,
    "costNanos" BIGINT,
    "createdAt" TIMESTAMP(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,
    "endedAt" TIMESTAMP(3),

    CONSTRAINT "Run_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "SavedPrompt" (
    "id" TEXT NOT NULL,
    "agentId" TEXT NOT NULL,
    "text" TEXT NOT NULL,
    "createdAt" TIMESTAMP(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,

    CONSTRAINT "SavedPrompt_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "ApiService" (
    "id" TEXT NOT NULL,
    "name" TEXT NOT NULL,
    "prefix" TEXT NOT NULL,
    "instructions" TEXT NOT NULL,
    "updatedAt" TIMESTAMP(3) NOT NULL,

    CONSTRAINT "ApiService_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "ApiServiceVersion" (
    "serviceId" TEXT NOT NULL,
    "number" INTEGER NOT NULL,
    "schema" TEXT NOT NULL,
    "documents" TEXT NOT NULL,

    CONSTRAINT "ApiServiceVersion_pkey" PRIMARY KEY ("serviceId","number")
);

-- CreateTable
CREATE TABLE "ApiOperation" (
    "id" TEXT NOT NULL,
    "serviceId" TEXT NOT NULL,
    "design" TEXT NOT NULL,
    "createdAt" TIMESTAMP(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,
    "replacedAt" TIMESTAMP(3),

    CONSTRAINT "ApiOperation_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "Project" (
    "id" TEXT NOT NULL,
    "name" TEXT NOT NULL,
    "remote" TEXT,
    "mergedIntoId" TEXT,
    "mergedByHand" BOOLEAN NOT NULL DEFAULT false,
    "namedByHand" BOOLEAN NOT NULL DEFAULT false,
    "isDemo" BOOLEAN NOT NULL DEFAULT false,
    "createdAt" TIMESTAMP(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,

    CONSTRAINT "Project_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "Session" (
    "id" TEXT NOT NULL,
    "ownerId" TEXT NOT NULL,
    "source" TEXT NOT NULL,
    "sourceId" TEXT NOT NULL,
    "projectId" TEXT NOT NULL,
    "witnessId" TEXT NOT NULL,
    "parentMissing" BOOLEAN NOT NULL DEFAULT false,
    "hasTranscript" BOOLEAN NOT NULL DEFAULT true,
    "title" TEXT,
    "cwd" TEXT,
    "gitBranch" TEXT,
    "clientVersion" TEXT,
    "model" TEXT,
    "startedAt" TIMESTAMP(3) NOT NULL,
    "endedAt" TIMESTAMP(3) NOT NULL,
    "activeSeconds" INTEGER NOT NULL,
    "events" INTEGER NOT NULL,
    "prompts" INTEGER NOT NULL,
    "toolCalls" INTEGER NOT NULL,
    "failedToolCalls" INTEGER NOT NULL,
    "requestCount" INTEGER NOT NULL,
    "unpricedRequests" INTEGER NOT NULL,
    "inputTokens" BIGINT NOT NULL,
    "outputTokens" BIGINT NOT NULL,
    "cacheReadTokens" BIGINT NOT NULL,
    "cacheWriteTokens" BIGINT NOT NULL,
    "costNanos" BIGINT NOT NULL,
    "outputIsFloor" BOOLEAN NOT NULL DEFAULT false,
    "usageGap" TEXT,
    "detectorVersions" TEXT NOT NULL,
    "exposures" TEXT NOT NULL,
    "changedAt" TIMESTAMP(3) NOT NULL,
    "folderId" TEXT,
    "root" TEXT,
    "subagents" INTEGER NOT NULL DEFAULT 0,
    "openingNanos" BIGINT NOT NULL DEFAULT 0,
    "cacheBreakNanos" BIGINT NOT NULL DEFAULT 0,
    "subagentNanos" BIGINT NOT NULL DEFAULT 0,
    "outputNanos" BIGINT NOT NULL DEFAULT 0,
    "recipe" TEXT NOT NULL DEFAULT '',
    "digest" TEXT NOT NULL DEFAULT '',

    CONSTRAINT "Session_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "Finding" (
    "id" SERIAL NOT NULL,
    "sessionId" TEXT NOT NULL,
    "detector" TEXT NOT NULL,
    "category" TEXT NOT NULL,
    "signature" TEXT NOT NULL,
    "severity" TEXT NOT NULL,
    "occurrences" INTEGER NOT NULL,
    "wasteNanos" BIGINT NOT NULL,
    "wasteTokens" BIGINT NOT NULL,
    "wasteTurns" INTEGER NOT NULL,
    "evidence" TEXT NOT NULL,
    "detail" TEXT NOT NULL,

    CONSTRAINT "Finding_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "Thread" (
    "sessionId" TEXT NOT NULL,
    "place" INTEGER NOT NULL,
    "firstNumber" INTEGER NOT NULL,
    "events" INTEGER NOT NULL,
    "content" BYTEA NOT NULL,

    CONSTRAINT "Thread_pkey" PRIMARY KEY ("sessionId","place")
);

-- CreateTable
CREATE TABLE "UsageSlice" (
    "sessionId" TEXT NOT NULL,
    "quarter" INTEGER NOT NULL,
    "model" TEXT NOT NULL,
    "source" TEXT NOT NULL,
    "projectId" TEXT NOT NULL,
    "requestCount" INTEGER NOT NULL,
    "unpricedRequests" INTEGER NOT NULL,
    "inputTokens" BIGINT NOT NULL,
    "outputTokens" BIGINT NOT NULL,
    "cacheReadTokens" BIGINT NOT NULL,
    "cacheWriteTokens" BIGINT NOT NULL,
    "costNanos" BIGINT NOT NULL,

    CONSTRAINT "UsageSlice_pkey" PRIMARY KEY ("sessionId","quarter","model")
);

-- CreateTable
CREATE TABLE "SessionUse" (
    "sessionId" TEXT NOT NULL,
    "kind" TEXT NOT NULL,
    "name" TEXT NOT NULL,
    "uses" INTEGER NOT NULL,
    "failures" INTEGER NOT NULL,
    "costNanos" BIGINT NOT NULL,

    CONSTRAINT "SessionUse_pkey" PRIMARY KEY ("sessionId","kind","name")
);

-- CreateTable
CREATE TABLE "Watch" (
    "id" TEXT NOT NULL,
    "name" TEXT NOT NULL,
    "target" TEXT NOT NULL,
    "intent" TEXT NOT NULL,
    "summaryInstructions" TEXT NOT NULL,
    "intervalMinutes" INTEGER NOT NULL,
    "keepSnapshots" INTEGER NOT NULL,
    "isPaused" BOOLEAN NOT NULL DEFAULT false,
    "createdById" TEXT NOT NULL,
    "createdAt" TIMESTAMP(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,
    "nextCheckAt" TIMESTAMP(3) NOT NULL,
    "lastCheckAt" TIMESTAMP(3),
    "lastError" TEXT,

    CONSTRAINT "Watch_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "WatchSnapshot" (
    "id" TEXT NOT NULL,
    "watchId" TEXT NOT NULL,
    "number" INTEGER NOT NULL,
    "takenAt" TIMESTAMP(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,
    "target" TEXT NOT NULL,
    "content" TEXT NOT NULL,
    "outcome" TEXT NOT NULL,
    "change" TEXT,

    CONSTRAINT "WatchSnapshot_pkey" PRIMARY KEY ("id")
);

-- CreateIndex
CREATE UNIQUE INDEX "User_email_key" ON "User"("email");

-- CreateIndex
CREATE UNIQUE INDEX "User_handle_key" ON "User"("handle");

-- CreateIndex
CREATE UNIQUE INDEX "SignIn_token_key" ON "SignIn"("token");

-- CreateIndex
CREATE INDEX "SignIn_userId_idx" ON "SignIn"("userId");

-- CreateIndex
CREATE INDEX "Credential_userId_idx" ON "Credential"("userId");

-- CreateIndex
CREATE UNIQUE INDEX "Credential_providerId_accountId_key" ON "Credential"("providerId", "accountId");

-- CreateIndex
CREATE INDEX "Verification_identifier_idx" ON "Verification"("identifier");

-- CreateIndex
CREATE UNIQUE INDEX "ApiToken_hash_key" ON "ApiToken"("hash");

-- CreateIndex
CREATE INDEX "ApiToken_userId_idx" ON "ApiToken"("userId");

-- CreateIndex
CREATE UNIQUE INDEX "AccountLink_userId_key" ON "AccountLink"("userId");

-- CreateIndex
CREATE INDEX "AttemptCount_expiresAt_idx" ON "AttemptCount"("expiresAt");

-- CreateIndex
CREATE INDEX "AdviceItem_projectId_idx" ON "AdviceItem"("projectId");

-- CreateIndex
CREATE INDEX "AdviceReport_projectId_subject_createdAt_idx" ON "AdviceReport"("projectId", "subject", "createdAt");

-- CreateIndex
CREATE INDEX "AdviceReport_sessionId_createdAt_idx" ON "AdviceReport"("sessionId", "createdAt");

-- CreateIndex
CREATE UNIQUE INDEX "LibraryFile_path_key" ON "LibraryFile"("path");

-- CreateIndex
CREATE INDEX "AgentFileVersion_fileId_id_idx" ON "AgentFileVersion"("fileId", "id");

-- CreateIndex
CREATE INDEX "AgentFileVersion_action_idx" ON "AgentFileVersion"("action");

-- CreateIndex
CREATE INDEX "Alert_createdAt_idx" ON "Alert"("createdAt");

-- CreateIndex
CREATE INDEX "Alert_nextAttemptAt_idx" ON "Alert"("nextAttemptAt");

-- CreateIndex
CREATE INDEX "Alert_subjectId_idx" ON "Alert"("subjectId");

-- CreateIndex
CREATE INDEX "AuditEntry_at_idx" ON "AuditEntry"("at");

-- CreateIndex
CREATE INDEX "Part_thread_idx" ON "Part"("thread");

-- CreateIndex
CREATE INDEX "Part_sessionId_idx" ON "Part"("sessionId");

-- CreateIndex
CREATE INDEX "Part_logPath_idx" ON "Part"("logPath");

-- CreateIndex
CREATE INDEX "Part_parent_idx" ON "Part"("parent");

-- CreateIndex
CREATE INDEX "Part_forkedFrom_idx" ON "Part"("forkedFrom");

-- CreateIndex
CREATE INDEX "Chunk_sessionId_firstNumber_idx" ON "Chunk"("sessionId", "firstNumber");

-- CreateIndex
CREATE UNIQUE INDEX "Chunk_partId_seq_key" ON "Chunk"("partId", "seq");

-- CreateIndex
CREATE INDEX "PendingClaims_partId_idx" ON "PendingClaims"("partId");

-- CreateIndex
CREATE INDEX "Folder_projectId_idx" ON "Folder"("projectId");

-- CreateIndex
CREATE UNIQUE INDEX "Job_activeKey_key" ON "Job"("activeKey");

-- CreateIndex
CREATE INDEX "Job_status_runAt_idx" ON "Job"("status", "runAt");

-- CreateIndex
CREATE INDEX "Job_kind_dedupeKey_createdAt_idx" ON "Job"("kind", "dedupeKey", "createdAt");

-- CreateIndex
CREATE INDEX "ModelCall_at_idx" ON "ModelCall"("at");

-- CreateIndex
CREATE INDEX "ModelResult_sessionId_idx" ON "ModelResult"("sessionId");

-- CreateIndex
CREATE INDEX "ModelResult_projectId_idx" ON "ModelResult"("projectId");

-- CreateIndex
CREATE UNIQUE INDEX "Document_fingerprint_key" ON "Document"("fingerprint");

-- CreateIndex
CREATE INDEX "Posting_documentId_idx" ON "Posting"("documentId");

-- CreateIndex
CREATE INDEX "InboxItem_projectId_idx" ON "InboxItem"("projectId");

-- CreateIndex
CREATE INDEX "InboxItem_status_tier_rank_idx" ON "InboxItem"("status", "tier", "rank");

-- CreateIndex
CREATE INDEX "ItemEvent_itemId_id_idx" ON "ItemEvent"("itemId", "id");

-- CreateIndex
CREATE INDEX "Fix_itemId_idx" ON "Fix"("itemId");

-- CreateIndex
CREATE INDEX "ExecutorRun_itemId_idx" ON "ExecutorRun"("itemId");

-- CreateIndex
CREATE INDEX "Run_agentId_createdAt_idx" ON "Run"("agentId", "createdAt");

-- CreateIndex
CREATE INDEX "Run_threadId_idx" ON "Run"("threadId");

-- CreateIndex
CREATE INDEX "SavedPrompt_agentId_idx" ON "SavedPrompt"("agentId");

-- CreateIndex
CREATE INDEX "ApiOperation_serviceId_idx" ON "ApiOperation"("serviceId");

-- CreateIndex
CREATE INDEX "Session_projectId_startedAt_changedAt_events_costNanos_idx" ON "Session"("projectId", "startedAt", "changedAt", "events", "costNanos");

-- CreateIndex
CREATE INDEX "Session_startedAt_idx" ON "Session"("startedAt");

-- CreateIndex
CREATE INDEX "Session_sourceId_idx" ON "Session"("sourceId");

-- CreateIndex
CREATE INDEX "Session_folderId_idx" ON "Session"("folderId");

-- CreateIndex
CREATE INDEX "Session_recipe_idx" ON "Session"("recipe");

-- CreateIndex
CREATE INDEX "Session_changedAt_idx" ON "Session"("changedAt");

-- CreateIndex
CREATE UNIQUE INDEX "Session_ownerId_source_sourceId_key" ON "Session"("ownerId", "source", "sourceId");

-- CreateIndex
CREATE INDEX "Finding_signature_idx" ON "Finding"("signature");

-- CreateIndex
CREATE UNIQUE INDEX "Finding_sessionId_signature_key" ON "Finding"("sessionId", "signature");

-- CreateIndex
CREATE INDEX "UsageSlice_quarter_idx" ON "UsageSlice"("quarter");

-- CreateIndex
CREATE INDEX "UsageSlice_projectId_quarter_idx" ON "UsageSlice"("projectId", "quarter");

-- CreateIndex
CREATE INDEX "SessionUse_kind_name_idx" ON "SessionUse"("kind", "name");

-- CreateIndex
CREATE INDEX "Watch_nextCheckAt_idx" ON "Watch"("nextCheckAt");

-- CreateIndex
CREATE UNIQUE INDEX "WatchSnapshot_watchId_number_key" ON "WatchSnapshot"("watchId", "number");

-- AddForeignKey
ALTER TABLE "SignIn" ADD CONSTRAINT "SignIn_userId_fkey" FOREIGN KEY ("userId") REFERENCES "User"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Credential" ADD CONSTRAINT "Credential_userId_fkey" FOREIGN KEY ("userId") REFERENCES "User"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "ApiToken" ADD CONSTRAINT "ApiToken_userId_fkey" FOREIGN KEY ("userId") REFERENCES "User"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "AccountLink" ADD CONSTRAINT "AccountLink_userId_fkey" FOREIGN KEY ("userId") REFERENCES "User"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "AdviceItem" ADD CONSTRAINT "AdviceItem_projectId_fkey" FOREIGN KEY ("projectId") REFERENCES "Project"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "AdviceSignature" ADD CONSTRAINT "AdviceSignature_itemId_fkey" FOREIGN KEY ("itemId") REFERENCES "AdviceItem"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "AdviceReport" ADD CONSTRAINT "AdviceReport_projectId_fkey" FOREIGN KEY ("projectId") REFERENCES "Project"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "AdviceReport" ADD CONSTRAINT "AdviceReport_sessionId_fkey" FOREIGN KEY ("sessionId") REFERENCES "Session"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "AdviceDigest" ADD CONSTRAINT "AdviceDigest_projectId_fkey" FOREIGN KEY ("projectId") REFERENCES "Project"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "FindingDismissal" ADD CONSTRAINT "FindingDismissal_sessionId_fkey" FOREIGN KEY ("sessionId") REFERENCES "Session"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "AlertRead" ADD CONSTRAINT "AlertRead_alertId_fkey" FOREIGN KEY ("alertId") REFERENCES "Alert"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Chunk" ADD CONSTRAINT "Chunk_partId_fkey" FOREIGN KEY ("partId") REFERENCES "Part"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "ChunkBody" ADD CONSTRAINT "ChunkBody_chunkId_fkey" FOREIGN KEY ("chunkId") REFERENCES "Chunk"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "PendingClaims" ADD CONSTRAINT "PendingClaims_partId_fkey" FOREIGN KEY ("partId") REFERENCES "Part"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "ModelResult" ADD CONSTRAINT "ModelResult_sessionId_fkey" FOREIGN KEY ("sessionId") REFERENCES "Session"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "ModelResult" ADD CONSTRAINT "ModelResult_projectId_fkey" FOREIGN KEY ("projectId") REFERENCES "Project"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "SessionAnalysis" ADD CONSTRAINT "SessionAnalysis_sessionId_fkey" FOREIGN KEY ("sessionId") REFERENCES "Session"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Passage" ADD CONSTRAINT "Passage_documentId_fkey" FOREIGN KEY ("documentId") REFERENCES "Document"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Posting" ADD CONSTRAINT "Posting_documentId_fkey" FOREIGN KEY ("documentId") REFERENCES "Document"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "InboxItem" ADD CONSTRAINT "InboxItem_projectId_fkey" FOREIGN KEY ("projectId") REFERENCES "Project"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "ItemEvent" ADD CONSTRAINT "ItemEvent_itemId_fkey" FOREIGN KEY ("itemId") REFERENCES "InboxItem"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "ItemVote" ADD CONSTRAINT "ItemVote_itemId_fkey" FOREIGN KEY ("itemId") REFERENCES "InboxItem"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "ItemReader" ADD CONSTRAINT "ItemReader_itemId_fkey" FOREIGN KEY ("itemId") REFERENCES "InboxItem"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Fix" ADD CONSTRAINT "Fix_itemId_fkey" FOREIGN KEY ("itemId") REFERENCES "InboxItem"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "FixFile" ADD CONSTRAINT "FixFile_fixId_fkey" FOREIGN KEY ("fixId") REFERENCES "Fix"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "FixApproval" ADD CONSTRAINT "FixApproval_fixId_fkey" FOREIGN KEY ("fixId") REFERENCES "Fix"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "ExecutorRun" ADD CONSTRAINT "ExecutorRun_itemId_fkey" FOREIGN KEY ("itemId") REFERENCES "InboxItem"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Run" ADD CONSTRAINT "Run_projectId_fkey" FOREIGN KEY ("projectId") REFERENCES "Project"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "ApiServiceVersion" ADD CONSTRAINT "ApiServiceVersion_serviceId_fkey" FOREIGN KEY ("serviceId") REFERENCES "ApiService"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "ApiOperation" ADD CONSTRAINT "ApiOperation_serviceId_fkey" FOREIGN KEY ("serviceId") REFERENCES "ApiService"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Session" ADD CONSTRAINT "Session_projectId_fkey" FOREIGN KEY ("projectId") REFERENCES "Project"("id") ON DELETE RESTRICT ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Finding" ADD CONSTRAINT "Finding_sessionId_fkey" FOREIGN KEY ("sessionId") REFERENCES "Session"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Thread" ADD CONSTRAINT "Thread_sessionId_fkey" FOREIGN KEY ("sessionId") REFERENCES "Session"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "UsageSlice" ADD CONSTRAINT "UsageSlice_sessionId_fkey" FOREIGN KEY ("sessionId") REFERENCES "Session"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "SessionUse" ADD CONSTRAINT "SessionUse_sessionId_fkey" FOREIGN KEY ("sessionId") REFERENCES "Session"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "WatchSnapshot" ADD CONSTRAINT "WatchSnapshot_watchId_fkey" FOREIGN KEY ("watchId") REFERENCES "Watch"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- The search index.
CREATE TABLE "chunk_search" (
    "chunk_id" INTEGER PRIMARY KEY,
    "words" tsvector NOT NULL
);
CREATE INDEX "chunk_search_words_idx" ON "chunk_search" USING gin ("words");
