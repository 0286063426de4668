-- DropIndex
DROP INDEX "Launch_productId_idx";

-- DropIndex
DROP INDEX "Revision_launchId_idx";

-- AlterTable
ALTER TABLE "Launch" ADD COLUMN     "endedAt" TIMESTAMPTZ(3),
ADD COLUMN     "endedBy" TEXT,
ADD COLUMN     "endedCause" TEXT,
ADD COLUMN     "endedSeq" INTEGER,
ADD COLUMN     "expiresAt" TIMESTAMPTZ(3) NOT NULL,
ADD COLUMN     "number" INTEGER NOT NULL,
ADD COLUMN     "startedAt" TIMESTAMPTZ(3),
ADD COLUMN     "startedBy" TEXT,
ADD COLUMN     "status" TEXT NOT NULL DEFAULT 'open';

-- AlterTable
ALTER TABLE "Revision" ADD COLUMN     "analysis" TEXT NOT NULL,
ADD COLUMN     "evidence" TEXT NOT NULL,
ADD COLUMN     "kind" TEXT NOT NULL,
ADD COLUMN     "note" TEXT NOT NULL,
ADD COLUMN     "number" INTEGER NOT NULL;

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

-- CreateIndex
CREATE INDEX "Review_launchId_idx" ON "Review"("launchId");

-- CreateIndex
CREATE INDEX "Waiver_certificateId_idx" ON "Waiver"("certificateId");

-- CreateIndex
CREATE UNIQUE INDEX "Policy_version_key" ON "Policy"("version");

-- CreateIndex
CREATE INDEX "Freeze_productId_idx" ON "Freeze"("productId");

-- CreateIndex
CREATE INDEX "Launch_status_idx" ON "Launch"("status");

-- CreateIndex
CREATE UNIQUE INDEX "Launch_productId_number_key" ON "Launch"("productId", "number");

-- CreateIndex
CREATE UNIQUE INDEX "Revision_launchId_number_key" ON "Revision"("launchId", "number");

-- AddForeignKey
ALTER TABLE "Review" ADD CONSTRAINT "Review_launchId_fkey" FOREIGN KEY ("launchId") REFERENCES "Launch"("id") ON DELETE RESTRICT ON UPDATE CASCADE;
