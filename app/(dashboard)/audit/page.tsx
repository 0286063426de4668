import { redirect } from "next/navigation";
import { requireActor } from "@/app/_server/require-actor";

export default async function AuditPage() {
  await requireActor();
  redirect("/audit/quotes");
}
