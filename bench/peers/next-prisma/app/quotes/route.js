import { PrismaPg } from "@prisma/adapter-pg";
import { PrismaClient } from "../../../../../lib/server/db/generated/client";

const prisma = new PrismaClient({ adapter: new PrismaPg({ connectionString: process.env.DATABASE_URL }) });
let seq = 0;

// The usual way to build this, at its cheapest: one insert, with no authentication, learner, gate or trail.
export async function POST(request) {
  const body = await request.text();
  const { id } = await prisma.event.create({ data: { streamId: 1, seq: seq++, type: "quote", body } });
  return Response.json({ id, priceMinor: 3000 });
}
