-- AlterTable
ALTER TABLE "quotes" ADD COLUMN     "notice" TEXT,
ADD COLUMN     "personalised" BOOLEAN NOT NULL;
