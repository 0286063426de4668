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

-- AddForeignKey
ALTER TABLE "WebhookDelivery" ADD CONSTRAINT "WebhookDelivery_webhookId_fkey" FOREIGN KEY ("webhookId") REFERENCES "Webhook"("id") ON DELETE CASCADE ON UPDATE CASCADE;
