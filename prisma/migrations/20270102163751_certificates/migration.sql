-- AlterTable
ALTER TABLE "Certificate" ADD COLUMN     "body" TEXT NOT NULL,
ADD COLUMN     "diagnostics" TEXT NOT NULL,
ADD COLUMN     "hash" TEXT NOT NULL,
ADD COLUMN     "scores" TEXT;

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
CREATE TABLE "Reproduction" (
    "id" TEXT NOT NULL,
    "certificateId" TEXT NOT NULL,
    "jobId" TEXT NOT NULL,
    "result" TEXT,
    "createdBy" TEXT NOT NULL,
    "createdAt" TIMESTAMPTZ(3) NOT NULL,

    CONSTRAINT "Reproduction_pkey" PRIMARY KEY ("id")
);

-- CreateIndex
CREATE INDEX "CertificateAttempt_productId_idx" ON "CertificateAttempt"("productId");

-- CreateIndex
CREATE INDEX "CertificateAttempt_logHash_idx" ON "CertificateAttempt"("logHash");

-- CreateIndex
CREATE UNIQUE INDEX "Reproduction_jobId_key" ON "Reproduction"("jobId");

-- CreateIndex
CREATE INDEX "Reproduction_certificateId_idx" ON "Reproduction"("certificateId");
