-- AlterTable
ALTER TABLE "Log" ADD COLUMN     "newestOfferAt" TIMESTAMPTZ(3);
