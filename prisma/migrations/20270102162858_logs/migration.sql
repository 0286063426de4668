-- AlterTable
ALTER TABLE "Log" ADD COLUMN     "blocker" TEXT,
ADD COLUMN     "contextDigest" TEXT,
ADD COLUMN     "erasedRows" INTEGER NOT NULL DEFAULT 0,
ADD COLUMN     "failure" TEXT,
ADD COLUMN     "hash" TEXT,
ADD COLUMN     "jobId" TEXT,
ADD COLUMN     "layout" TEXT,
ADD COLUMN     "rejectedRows" INTEGER NOT NULL DEFAULT 0,
ADD COLUMN     "rows" INTEGER NOT NULL DEFAULT 0,
ADD COLUMN     "status" TEXT NOT NULL DEFAULT 'importing',
ADD COLUMN     "summary" TEXT;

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

-- AddForeignKey
ALTER TABLE "log_pages" ADD CONSTRAINT "log_pages_log_id_fkey" FOREIGN KEY ("log_id") REFERENCES "Log"("id") ON DELETE RESTRICT ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "log_rejections" ADD CONSTRAINT "log_rejections_log_id_fkey" FOREIGN KEY ("log_id") REFERENCES "Log"("id") ON DELETE RESTRICT ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "log_erasures" ADD CONSTRAINT "log_erasures_log_id_fkey" FOREIGN KEY ("log_id") REFERENCES "Log"("id") ON DELETE RESTRICT ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "upload_chunks" ADD CONSTRAINT "upload_chunks_upload_id_fkey" FOREIGN KEY ("upload_id") REFERENCES "Upload"("id") ON DELETE CASCADE ON UPDATE CASCADE;
