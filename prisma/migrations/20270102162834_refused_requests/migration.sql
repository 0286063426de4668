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
