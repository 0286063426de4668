"use server";

import { z } from "zod";
import { formAction } from "@/app/_server/form-action";
import { issueCertificate, issueLiveCertificate } from "@/lib/server/certificates/issue-certificate";

const number = z.coerce.number().optional();

export const issue = formAction(
  "certificates.issue",
  z.object({ logId: z.string(), delta: number, gamma: number, weightCap: number, reweight: z.string().optional() }),
  async (actor, { reweight, ...input }) => {
    const { id } = await issueCertificate(actor, { ...input, reweightToLive: reweight === "live" });
    return { redirectTo: `/certificates/${id}` };
  },
);

export const issueLive = formAction(
  "certificates.issue",
  z.object({ productKey: z.string(), days: number, delta: number }),
  async (actor, input) => ({ redirectTo: `/certificates/${(await issueLiveCertificate(actor, input)).id}` }),
);
