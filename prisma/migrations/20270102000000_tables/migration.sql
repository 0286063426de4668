-- CreateTable
CREATE TABLE "users" (
    "id" TEXT NOT NULL,
    "email" TEXT NOT NULL,
    "name" TEXT NOT NULL,
    "roles" TEXT[],
    "password_hash" TEXT,
    "oidc_identity" TEXT,
    "vouched_by" TEXT[],
    "created_at" TIMESTAMPTZ(3) NOT NULL,
    "signed_in_at" TIMESTAMPTZ(3),
    "disabled_at" TIMESTAMPTZ(3),

    CONSTRAINT "users_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "sessions" (
    "id" TEXT NOT NULL,
    "user_id" TEXT NOT NULL,
    "expires_at" TIMESTAMPTZ(3) NOT NULL,

    CONSTRAINT "sessions_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "account_links" (
    "token_hash" TEXT NOT NULL,
    "user_id" TEXT,
    "issued_by" TEXT NOT NULL,
    "expires_at" TIMESTAMPTZ(3) NOT NULL,

    CONSTRAINT "account_links_pkey" PRIMARY KEY ("token_hash")
);

-- CreateTable
CREATE TABLE "api_keys" (
    "id" TEXT NOT NULL,
    "name" TEXT NOT NULL,
    "key_hash" TEXT NOT NULL,
    "ending" TEXT NOT NULL,
    "scopes" TEXT[],
    "owner_id" TEXT NOT NULL,
    "created_at" TIMESTAMPTZ(3) NOT NULL,
    "used_at" TIMESTAMPTZ(3),
    "revoked_at" TIMESTAMPTZ(3),

    CONSTRAINT "api_keys_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "sign_in_counters" (
    "name" TEXT NOT NULL,
    "attempts" INTEGER NOT NULL,
    "expires_at" TIMESTAMPTZ(3) NOT NULL,

    CONSTRAINT "sign_in_counters_pkey" PRIMARY KEY ("name")
);

-- CreateTable
CREATE TABLE "signing_keys" (
    "generation" INTEGER NOT NULL,
    "nonce" TEXT NOT NULL,
    "public_key" TEXT NOT NULL,
    "handover" TEXT,
    "created_at" TIMESTAMPTZ(3) NOT NULL,

    CONSTRAINT "signing_keys_pkey" PRIMARY KEY ("generation")
);

-- CreateTable
CREATE TABLE "checkpoints" (
    "stream_id" INTEGER NOT NULL,
    "size" BIGINT NOT NULL,
    "note" TEXT NOT NULL,
    "marks" BYTEA NOT NULL,
    "signed_at" TIMESTAMPTZ(3) NOT NULL,

    CONSTRAINT "checkpoints_pkey" PRIMARY KEY ("stream_id","size")
);

-- CreateTable
CREATE TABLE "tree_nodes" (
    "stream_id" INTEGER NOT NULL,
    "level" INTEGER NOT NULL,
    "index" BIGINT NOT NULL,
    "hash" TEXT NOT NULL,

    CONSTRAINT "tree_nodes_pkey" PRIMARY KEY ("stream_id","level","index")
);

-- CreateTable
CREATE TABLE "trail_checks" (
    "id" TEXT NOT NULL,
    "ok" BOOLEAN NOT NULL,
    "report" TEXT NOT NULL,
    "finished_at" TIMESTAMPTZ(3) NOT NULL,

    CONSTRAINT "trail_checks_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "legal_holds" (
    "id" TEXT NOT NULL,
    "customer_id" TEXT,
    "product_key" TEXT,
    "matter" TEXT NOT NULL,
    "created_by" TEXT NOT NULL,
    "created_at" TIMESTAMPTZ(3) NOT NULL,

    CONSTRAINT "legal_holds_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "retention_cursors" (
    "stream_id" INTEGER NOT NULL,
    "seq" BIGINT NOT NULL,

    CONSTRAINT "retention_cursors_pkey" PRIMARY KEY ("stream_id")
);

-- CreateTable
CREATE TABLE "jobs" (
    "id" TEXT NOT NULL,
    "type" TEXT NOT NULL,
    "input" TEXT NOT NULL,
    "unique_key" TEXT,
    "status" TEXT NOT NULL DEFAULT 'queued',
    "progress" DOUBLE PRECISION NOT NULL DEFAULT 0,
    "note" TEXT NOT NULL DEFAULT '',
    "result" TEXT,
    "error" TEXT,
    "attempts" INTEGER NOT NULL DEFAULT 0,
    "leased_until" TIMESTAMPTZ(3),
    "created_at" TIMESTAMPTZ(3) NOT NULL,
    "finished_at" TIMESTAMPTZ(3),

    CONSTRAINT "jobs_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "routines" (
    "name" TEXT NOT NULL,
    "leased_until" TIMESTAMPTZ(3) NOT NULL,
    "succeeded_at" TIMESTAMPTZ(3),
    "error" TEXT,

    CONSTRAINT "routines_pkey" PRIMARY KEY ("name")
);

-- CreateTable
CREATE TABLE "Setting" (
    "name" TEXT NOT NULL,
    "value" TEXT NOT NULL,

    CONSTRAINT "Setting_pkey" PRIMARY KEY ("name")
);

-- CreateTable
CREATE TABLE "CertificateAttempt" (
    "id" TEXT NOT NULL,
    "productId" TEXT NOT NULL,
    "logId" TEXT,
    "logHash" TEXT,
    "request" TEXT NOT NULL,
    "recent" BYTEA,
    "jobId" TEXT NOT NULL,
    "status" TEXT NOT NULL DEFAULT 'pending',
    "refusal" TEXT,
    "createdBy" TEXT NOT NULL,
    "createdAt" TIMESTAMPTZ(3) NOT NULL,

    CONSTRAINT "CertificateAttempt_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "Certificate" (
    "id" TEXT NOT NULL,
    "productId" TEXT NOT NULL,
    "logId" TEXT NOT NULL,
    "hash" TEXT NOT NULL,
    "body" TEXT NOT NULL,
    "diagnostics" TEXT NOT NULL,
    "scores" TEXT,
    "createdBy" TEXT NOT NULL,
    "createdAt" TIMESTAMPTZ(3) NOT NULL,

    CONSTRAINT "Certificate_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "Reproduction" (
    "id" TEXT NOT NULL,
    "certificateId" TEXT NOT NULL,
    "jobId" TEXT NOT NULL,
    "result" TEXT,
    "createdBy" TEXT NOT NULL,
    "createdAt" TIMESTAMPTZ(3) NOT NULL,

    CONSTRAINT "Reproduction_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "refused_requests" (
    "product_key" TEXT NOT NULL,
    "operation_id" TEXT NOT NULL,
    "key_name" TEXT NOT NULL,
    "status" INTEGER NOT NULL,
    "detail" TEXT NOT NULL,
    "count" BIGINT NOT NULL,
    "last_at" TIMESTAMPTZ(3) NOT NULL,

    CONSTRAINT "refused_requests_pkey" PRIMARY KEY ("product_key","operation_id","key_name","status","detail")
);

-- CreateTable
CREATE TABLE "Launch" (
    "id" TEXT NOT NULL,
    "productId" TEXT NOT NULL,
    "number" INTEGER NOT NULL,
    "status" TEXT NOT NULL DEFAULT 'open',
    "requestedBy" TEXT NOT NULL,
    "createdAt" TIMESTAMPTZ(3) NOT NULL,
    "expiresAt" TIMESTAMPTZ(3) NOT NULL,
    "startedBy" TEXT,
    "startedAt" TIMESTAMPTZ(3),
    "endedBy" TEXT,
    "endedAt" TIMESTAMPTZ(3),
    "endedCause" TEXT,
    "endedSeq" INTEGER,

    CONSTRAINT "Launch_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "Revision" (
    "id" TEXT NOT NULL,
    "launchId" TEXT NOT NULL,
    "number" INTEGER NOT NULL,
    "kind" TEXT NOT NULL,
    "note" TEXT NOT NULL,
    "certificateId" TEXT NOT NULL,
    "hash" TEXT NOT NULL,
    "terms" TEXT NOT NULL,
    "warmStart" TEXT NOT NULL,
    "evidence" TEXT NOT NULL,
    "analysis" TEXT NOT NULL,
    "drawNonce" TEXT NOT NULL,
    "createdBy" TEXT NOT NULL,
    "createdAt" TIMESTAMPTZ(3) NOT NULL,

    CONSTRAINT "Revision_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "Review" (
    "seq" INTEGER NOT NULL,
    "launchId" TEXT NOT NULL,
    "revisionHash" TEXT NOT NULL,
    "kind" TEXT NOT NULL,
    "userId" TEXT NOT NULL,
    "text" TEXT NOT NULL,
    "createdAt" TIMESTAMPTZ(3) NOT NULL,

    CONSTRAINT "Review_pkey" PRIMARY KEY ("seq")
);

-- CreateTable
CREATE TABLE "Waiver" (
    "id" TEXT NOT NULL,
    "launchId" TEXT NOT NULL,
    "certificateId" TEXT NOT NULL,
    "gateId" TEXT NOT NULL,
    "gateTitle" TEXT NOT NULL,
    "measured" TEXT NOT NULL,
    "basis" TEXT NOT NULL,
    "reason" TEXT NOT NULL,
    "status" TEXT NOT NULL DEFAULT 'requested',
    "requestedBy" TEXT NOT NULL,
    "createdAt" TIMESTAMPTZ(3) NOT NULL,
    "expiresAt" TIMESTAMPTZ(3) NOT NULL,
    "decidedBy" TEXT,
    "decidedAt" TIMESTAMPTZ(3),

    CONSTRAINT "Waiver_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "Policy" (
    "id" TEXT NOT NULL,
    "version" INTEGER,
    "basedOn" INTEGER,
    "body" TEXT NOT NULL,
    "reason" TEXT NOT NULL,
    "status" TEXT NOT NULL,
    "proposedBy" TEXT NOT NULL,
    "createdAt" TIMESTAMPTZ(3) NOT NULL,
    "decidedBy" TEXT,
    "decidedAt" TIMESTAMPTZ(3),

    CONSTRAINT "Policy_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "Freeze" (
    "id" TEXT NOT NULL,
    "productId" TEXT NOT NULL,
    "kind" TEXT NOT NULL,
    "priceMinor" DOUBLE PRECISION NOT NULL,
    "from" TIMESTAMPTZ(3) NOT NULL,
    "until" TIMESTAMPTZ(3),
    "reason" TEXT NOT NULL,
    "createdBy" TEXT NOT NULL,
    "liftedBy" TEXT,
    "liftedAt" TIMESTAMPTZ(3),

    CONSTRAINT "Freeze_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "NoticeRule" (
    "id" TEXT NOT NULL,
    "name" TEXT NOT NULL,
    "jurisdictions" TEXT[],
    "from" TIMESTAMPTZ(3) NOT NULL,
    "until" TIMESTAMPTZ(3),
    "notice" TEXT NOT NULL,
    "forceBaseline" BOOLEAN NOT NULL,
    "confirmed" BOOLEAN NOT NULL,

    CONSTRAINT "NoticeRule_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "stream_watches" (
    "stream_id" INTEGER NOT NULL,
    "followed" BIGINT NOT NULL DEFAULT 0,
    "followed_at_ms" BIGINT NOT NULL DEFAULT 0,
    "state" TEXT NOT NULL,
    "lift" TEXT,
    "logged_seq" BIGINT NOT NULL DEFAULT -1,
    "logged_cells" TEXT,

    CONSTRAINT "stream_watches_pkey" PRIMARY KEY ("stream_id")
);

-- CreateTable
CREATE TABLE "quote_rollups" (
    "stream_id" INTEGER NOT NULL,
    "slot_ms" BIGINT NOT NULL,
    "reason" TEXT NOT NULL,
    "quotes" INTEGER NOT NULL DEFAULT 0,
    "price_minor" DOUBLE PRECISION NOT NULL DEFAULT 0,
    "baseline_minor" DOUBLE PRECISION NOT NULL DEFAULT 0,
    "above" INTEGER NOT NULL DEFAULT 0,
    "below" INTEGER NOT NULL DEFAULT 0,
    "sales" INTEGER NOT NULL DEFAULT 0,
    "revenue_minor" DOUBLE PRECISION NOT NULL DEFAULT 0,
    "refunded_minor" DOUBLE PRECISION NOT NULL DEFAULT 0,
    "settled" INTEGER NOT NULL DEFAULT 0,
    "settled_sales" INTEGER NOT NULL DEFAULT 0,
    "settled_revenue_minor" DOUBLE PRECISION NOT NULL DEFAULT 0,
    "sampled" INTEGER NOT NULL DEFAULT 0,
    "predicted_sales" DOUBLE PRECISION NOT NULL DEFAULT 0,
    "sampled_sales" INTEGER NOT NULL DEFAULT 0,

    CONSTRAINT "quote_rollups_pkey" PRIMARY KEY ("stream_id","slot_ms","reason")
);

-- CreateTable
CREATE TABLE "lift_rollups" (
    "stream_id" INTEGER NOT NULL,
    "slot_ms" BIGINT NOT NULL,
    "revision" INTEGER NOT NULL,
    "arm" TEXT NOT NULL,
    "customers" INTEGER NOT NULL,
    "purchases" DOUBLE PRECISION NOT NULL,
    "most_purchases" INTEGER NOT NULL,
    "revenue_minor" DOUBLE PRECISION NOT NULL,
    "squares" DOUBLE PRECISION NOT NULL,
    "net_minor" DOUBLE PRECISION NOT NULL,
    "net_squares" DOUBLE PRECISION NOT NULL,

    CONSTRAINT "lift_rollups_pkey" PRIMARY KEY ("stream_id","slot_ms","revision","arm")
);

-- CreateTable
CREATE TABLE "budget_points" (
    "stream_id" INTEGER NOT NULL,
    "slot_ms" BIGINT NOT NULL,
    "at_ms" BIGINT NOT NULL,
    "promise" INTEGER NOT NULL,
    "revenue_minor" DOUBLE PRECISION NOT NULL,
    "headroom_minor" DOUBLE PRECISION NOT NULL,
    "cover_minor" DOUBLE PRECISION NOT NULL,
    "reserve_minor" DOUBLE PRECISION NOT NULL,

    CONSTRAINT "budget_points_pkey" PRIMARY KEY ("stream_id","slot_ms")
);

-- CreateTable
CREATE TABLE "Alert" (
    "id" TEXT NOT NULL,
    "kind" TEXT NOT NULL,
    "productId" TEXT,
    "revisionSeq" DOUBLE PRECISION,
    "openKey" TEXT,
    "message" TEXT NOT NULL,
    "stopped" BOOLEAN NOT NULL DEFAULT false,
    "fromAt" TIMESTAMPTZ(3),
    "untilAt" TIMESTAMPTZ(3),
    "raisedAt" TIMESTAMPTZ(3) NOT NULL,
    "acknowledgedAt" TIMESTAMPTZ(3),
    "acknowledgedBy" TEXT,
    "resolvedAt" TIMESTAMPTZ(3),

    CONSTRAINT "Alert_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "Webhook" (
    "id" TEXT NOT NULL,
    "name" TEXT NOT NULL,
    "sealedUrl" TEXT NOT NULL,
    "host" TEXT NOT NULL,
    "format" TEXT NOT NULL,
    "topics" TEXT[],
    "nextSeq" DOUBLE PRECISION NOT NULL,
    "paused" BOOLEAN NOT NULL DEFAULT false,
    "createdAt" TIMESTAMPTZ(3) NOT NULL,

    CONSTRAINT "Webhook_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "WebhookDelivery" (
    "id" TEXT NOT NULL,
    "webhookId" TEXT NOT NULL,
    "type" TEXT NOT NULL,
    "body" TEXT NOT NULL,
    "status" TEXT NOT NULL DEFAULT 'pending',
    "attempts" INTEGER NOT NULL DEFAULT 0,
    "result" TEXT,
    "createdAt" TIMESTAMPTZ(3) NOT NULL,
    "attemptedAt" TIMESTAMPTZ(3),
    "nextAttemptAt" TIMESTAMPTZ(3),

    CONSTRAINT "WebhookDelivery_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "Product" (
    "id" TEXT NOT NULL,
    "key" TEXT NOT NULL,
    "name" TEXT NOT NULL,
    "currency" TEXT NOT NULL,
    "features" TEXT NOT NULL,
    "baseline" TEXT NOT NULL,
    "unitCostMinor" DOUBLE PRECISION,
    "offersPerDay" DOUBLE PRECISION NOT NULL,
    "windowMs" DOUBLE PRECISION NOT NULL,
    "simulated" BOOLEAN NOT NULL DEFAULT false,
    "createdBy" TEXT NOT NULL,
    "createdAt" TIMESTAMPTZ(3) NOT NULL,

    CONSTRAINT "Product_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "LoggingPolicy" (
    "id" TEXT NOT NULL,
    "productId" TEXT NOT NULL,
    "version" INTEGER NOT NULL,
    "body" TEXT NOT NULL,
    "createdBy" TEXT NOT NULL,
    "createdAt" TIMESTAMPTZ(3) NOT NULL,

    CONSTRAINT "LoggingPolicy_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "Log" (
    "id" TEXT NOT NULL,
    "productId" TEXT NOT NULL,
    "policyId" TEXT NOT NULL,
    "name" TEXT NOT NULL,
    "status" TEXT NOT NULL DEFAULT 'importing',
    "jobId" TEXT,
    "failure" TEXT,
    "hash" TEXT,
    "contextDigest" TEXT,
    "layout" TEXT,
    "summary" TEXT,
    "rows" INTEGER NOT NULL DEFAULT 0,
    "rejectedRows" INTEGER NOT NULL DEFAULT 0,
    "erasedRows" INTEGER NOT NULL DEFAULT 0,
    "blocker" TEXT,
    "newestOfferAt" TIMESTAMPTZ(3),
    "createdBy" TEXT NOT NULL,
    "createdAt" TIMESTAMPTZ(3) NOT NULL,

    CONSTRAINT "Log_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "log_pages" (
    "log_id" TEXT NOT NULL,
    "page" INTEGER NOT NULL,
    "offers" BYTEA NOT NULL,
    "contexts" BYTEA,
    "levels" TEXT,
    "customers" BYTEA,

    CONSTRAINT "log_pages_pkey" PRIMARY KEY ("log_id","page")
);

-- CreateTable
CREATE TABLE "log_rejections" (
    "log_id" TEXT NOT NULL,
    "row" INTEGER NOT NULL,
    "reason" TEXT NOT NULL,
    "cells" TEXT,

    CONSTRAINT "log_rejections_pkey" PRIMARY KEY ("log_id","row")
);

-- CreateTable
CREATE TABLE "log_erasures" (
    "log_id" TEXT NOT NULL,
    "customer_id" TEXT NOT NULL,

    CONSTRAINT "log_erasures_pkey" PRIMARY KEY ("log_id","customer_id")
);

-- CreateTable
CREATE TABLE "Upload" (
    "id" TEXT NOT NULL,
    "productId" TEXT NOT NULL,
    "name" TEXT NOT NULL,
    "bytes" DOUBLE PRECISION,
    "logId" TEXT,
    "createdAt" TIMESTAMPTZ(3) NOT NULL,

    CONSTRAINT "Upload_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "upload_chunks" (
    "upload_id" TEXT NOT NULL,
    "chunk" INTEGER NOT NULL,
    "deflated" BYTEA NOT NULL,

    CONSTRAINT "upload_chunks_pkey" PRIMARY KEY ("upload_id","chunk")
);

-- CreateTable
CREATE TABLE "streams" (
    "id" SERIAL NOT NULL,
    "size" BIGINT NOT NULL DEFAULT 0,
    "counters" TEXT NOT NULL DEFAULT '',

    CONSTRAINT "streams_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "events" (
    "stream_id" INTEGER NOT NULL,
    "seq" BIGINT NOT NULL,
    "type" TEXT NOT NULL,
    "body" TEXT NOT NULL,

    CONSTRAINT "events_pkey" PRIMARY KEY ("stream_id","seq")
);

-- CreateTable
CREATE TABLE "Deployment" (
    "streamId" INTEGER NOT NULL,
    "productId" TEXT NOT NULL,

    CONSTRAINT "Deployment_pkey" PRIMARY KEY ("streamId")
);

-- CreateTable
CREATE TABLE "quotes" (
    "stream_id" INTEGER NOT NULL,
    "promise" INTEGER NOT NULL,
    "seq" BIGINT NOT NULL,
    "at_ms" BIGINT NOT NULL,
    "closes_at_ms" BIGINT NOT NULL,
    "price_minor" BIGINT NOT NULL,
    "baseline_minor" BIGINT NOT NULL,
    "refunded_minor" BIGINT NOT NULL DEFAULT 0,
    "replaced_by" BIGINT,
    "first" BOOLEAN NOT NULL,
    "personalised" BOOLEAN NOT NULL,
    "notice" TEXT,
    "reason" TEXT NOT NULL,
    "lane" TEXT NOT NULL,
    "book" TEXT,
    "arm" TEXT,
    "outcome" TEXT,
    "request_id" TEXT,
    "customer_id" TEXT,
    "order_id" TEXT,
    "subject" TEXT,

    CONSTRAINT "quotes_pkey" PRIMARY KEY ("stream_id","seq")
);

-- CreateTable
CREATE TABLE "receipts" (
    "stream_id" INTEGER NOT NULL,
    "key" TEXT NOT NULL,
    "quote_seq" BIGINT NOT NULL,
    "fingerprint" TEXT NOT NULL,

    CONSTRAINT "receipts_pkey" PRIMARY KEY ("stream_id","key")
);

-- CreateTable
CREATE TABLE "opt_outs" (
    "customer_id" TEXT NOT NULL,
    "created_at" TIMESTAMPTZ(3) NOT NULL,

    CONSTRAINT "opt_outs_pkey" PRIMARY KEY ("customer_id")
);

-- CreateIndex
CREATE UNIQUE INDEX "users_email_key" ON "users"("email");

-- CreateIndex
CREATE UNIQUE INDEX "users_oidc_identity_key" ON "users"("oidc_identity");

-- CreateIndex
CREATE INDEX "sessions_user_id_idx" ON "sessions"("user_id");

-- CreateIndex
CREATE UNIQUE INDEX "api_keys_key_hash_key" ON "api_keys"("key_hash");

-- CreateIndex
CREATE INDEX "sign_in_counters_expires_at_idx" ON "sign_in_counters"("expires_at");

-- CreateIndex
CREATE INDEX "trail_checks_finished_at_idx" ON "trail_checks"("finished_at");

-- CreateIndex
CREATE UNIQUE INDEX "jobs_unique_key_key" ON "jobs"("unique_key");

-- CreateIndex
CREATE INDEX "jobs_status_created_at_idx" ON "jobs"("status", "created_at");

-- CreateIndex
CREATE INDEX "jobs_type_created_at_idx" ON "jobs"("type", "created_at");

-- CreateIndex
CREATE INDEX "CertificateAttempt_productId_idx" ON "CertificateAttempt"("productId");

-- CreateIndex
CREATE INDEX "CertificateAttempt_logHash_idx" ON "CertificateAttempt"("logHash");

-- CreateIndex
CREATE INDEX "Certificate_productId_idx" ON "Certificate"("productId");

-- CreateIndex
CREATE INDEX "Certificate_logId_idx" ON "Certificate"("logId");

-- CreateIndex
CREATE UNIQUE INDEX "Reproduction_jobId_key" ON "Reproduction"("jobId");

-- CreateIndex
CREATE INDEX "Reproduction_certificateId_idx" ON "Reproduction"("certificateId");

-- CreateIndex
CREATE INDEX "Launch_status_idx" ON "Launch"("status");

-- CreateIndex
CREATE UNIQUE INDEX "Launch_productId_number_key" ON "Launch"("productId", "number");

-- CreateIndex
CREATE UNIQUE INDEX "Revision_hash_key" ON "Revision"("hash");

-- CreateIndex
CREATE UNIQUE INDEX "Revision_launchId_number_key" ON "Revision"("launchId", "number");

-- CreateIndex
CREATE INDEX "Review_launchId_idx" ON "Review"("launchId");

-- CreateIndex
CREATE INDEX "Waiver_certificateId_idx" ON "Waiver"("certificateId");

-- CreateIndex
CREATE UNIQUE INDEX "Policy_version_key" ON "Policy"("version");

-- CreateIndex
CREATE INDEX "Freeze_productId_idx" ON "Freeze"("productId");

-- CreateIndex
CREATE UNIQUE INDEX "Alert_openKey_key" ON "Alert"("openKey");

-- CreateIndex
CREATE INDEX "Alert_productId_raisedAt_idx" ON "Alert"("productId", "raisedAt");

-- CreateIndex
CREATE INDEX "Alert_raisedAt_idx" ON "Alert"("raisedAt");

-- CreateIndex
CREATE INDEX "WebhookDelivery_nextAttemptAt_idx" ON "WebhookDelivery"("nextAttemptAt");

-- CreateIndex
CREATE INDEX "WebhookDelivery_webhookId_id_idx" ON "WebhookDelivery"("webhookId", "id");

-- CreateIndex
CREATE INDEX "WebhookDelivery_createdAt_idx" ON "WebhookDelivery"("createdAt");

-- CreateIndex
CREATE UNIQUE INDEX "Product_key_key" ON "Product"("key");

-- CreateIndex
CREATE UNIQUE INDEX "LoggingPolicy_productId_version_key" ON "LoggingPolicy"("productId", "version");

-- CreateIndex
CREATE INDEX "Log_productId_idx" ON "Log"("productId");

-- CreateIndex
CREATE UNIQUE INDEX "Deployment_productId_key" ON "Deployment"("productId");

-- CreateIndex
CREATE INDEX "receipts_stream_id_quote_seq_idx" ON "receipts"("stream_id", "quote_seq");

-- AddForeignKey
ALTER TABLE "sessions" ADD CONSTRAINT "sessions_user_id_fkey" FOREIGN KEY ("user_id") REFERENCES "users"("id") ON DELETE RESTRICT ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "account_links" ADD CONSTRAINT "account_links_user_id_fkey" FOREIGN KEY ("user_id") REFERENCES "users"("id") ON DELETE SET NULL ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "api_keys" ADD CONSTRAINT "api_keys_owner_id_fkey" FOREIGN KEY ("owner_id") REFERENCES "users"("id") ON DELETE RESTRICT ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Certificate" ADD CONSTRAINT "Certificate_productId_fkey" FOREIGN KEY ("productId") REFERENCES "Product"("id") ON DELETE RESTRICT ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Certificate" ADD CONSTRAINT "Certificate_logId_fkey" FOREIGN KEY ("logId") REFERENCES "Log"("id") ON DELETE RESTRICT ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Launch" ADD CONSTRAINT "Launch_productId_fkey" FOREIGN KEY ("productId") REFERENCES "Product"("id") ON DELETE RESTRICT ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Revision" ADD CONSTRAINT "Revision_launchId_fkey" FOREIGN KEY ("launchId") REFERENCES "Launch"("id") ON DELETE RESTRICT ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Revision" ADD CONSTRAINT "Revision_certificateId_fkey" FOREIGN KEY ("certificateId") REFERENCES "Certificate"("id") ON DELETE RESTRICT ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Review" ADD CONSTRAINT "Review_launchId_fkey" FOREIGN KEY ("launchId") REFERENCES "Launch"("id") ON DELETE RESTRICT ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "WebhookDelivery" ADD CONSTRAINT "WebhookDelivery_webhookId_fkey" FOREIGN KEY ("webhookId") REFERENCES "Webhook"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "LoggingPolicy" ADD CONSTRAINT "LoggingPolicy_productId_fkey" FOREIGN KEY ("productId") REFERENCES "Product"("id") ON DELETE RESTRICT ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Log" ADD CONSTRAINT "Log_productId_fkey" FOREIGN KEY ("productId") REFERENCES "Product"("id") ON DELETE RESTRICT ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Log" ADD CONSTRAINT "Log_policyId_fkey" FOREIGN KEY ("policyId") REFERENCES "LoggingPolicy"("id") ON DELETE RESTRICT ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "log_pages" ADD CONSTRAINT "log_pages_log_id_fkey" FOREIGN KEY ("log_id") REFERENCES "Log"("id") ON DELETE RESTRICT ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "log_rejections" ADD CONSTRAINT "log_rejections_log_id_fkey" FOREIGN KEY ("log_id") REFERENCES "Log"("id") ON DELETE RESTRICT ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "log_erasures" ADD CONSTRAINT "log_erasures_log_id_fkey" FOREIGN KEY ("log_id") REFERENCES "Log"("id") ON DELETE RESTRICT ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "upload_chunks" ADD CONSTRAINT "upload_chunks_upload_id_fkey" FOREIGN KEY ("upload_id") REFERENCES "Upload"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Deployment" ADD CONSTRAINT "Deployment_streamId_fkey" FOREIGN KEY ("streamId") REFERENCES "streams"("id") ON DELETE RESTRICT ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Deployment" ADD CONSTRAINT "Deployment_productId_fkey" FOREIGN KEY ("productId") REFERENCES "Product"("id") ON DELETE RESTRICT ON UPDATE CASCADE;
