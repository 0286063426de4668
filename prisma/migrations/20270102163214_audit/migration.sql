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

-- CreateIndex
CREATE INDEX "trail_checks_finished_at_idx" ON "trail_checks"("finished_at");
