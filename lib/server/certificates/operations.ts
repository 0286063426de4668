import { z } from "zod";
import { canonicalJson } from "@/lib/ledger/canonical";
import { defineOperation } from "../api/operation";
import { readProduct } from "../products/queries";
import { attemptViewSchema, listAttempts, readAttempt } from "./attempts";
import { issueCertificate, issueLiveCertificate, issueLiveSchema, issueSchema } from "./issue-certificate";
import { issueReweighted, MAX_SAMPLE_MB } from "./issue-reweighted";
import { readCertificate, readLatestReproduction } from "./queries";
import { reproduceCertificate } from "./reproduce-certificate";

const tag = "Certificates";
const byId = z.object({ id: z.string().max(100) });
const byKey = z.object({ key: z.string().max(100) });
const started = z.object({ id: z.string(), jobId: z.string() });
const optionalNumber = z.coerce.number().optional();
const POLL = "Every attempt is kept. Read it by its id until its status is no longer `pending`.";

export const operations = [
  defineOperation({
    id: "issueCertificate",
    tag,
    summary: "Certify the baseline from a log",
    description: POLL,
    method: "POST",
    path: "/api/v1/certificates",
    permission: "certificates.issue",
    body: issueSchema,
    response: started,
    status: 202,
    handle: ({ actor, body }) => issueCertificate(actor, body),
  }),
  defineOperation({
    id: "issueReweightedCertificate",
    tag,
    summary: "Certify the baseline from a log, reweighted to a file of recent customers",
    description: `The body is a file of at most ${MAX_SAMPLE_MB} MB, in any log format, with a column for each feature. ${POLL}`,
    method: "POST",
    path: "/api/v1/logs/{id}/reweighted-certificates",
    permission: "certificates.issue",
    params: byId,
    query: z.object({ delta: optionalNumber, gamma: optionalNumber, weightCap: optionalNumber }),
    body: "file",
    response: started,
    status: 202,
    handle: ({ actor, params, query, request }) =>
      issueReweighted(actor, { ...query, logId: params.id }, request.iterator({ destroyOnReturn: false })),
  }),
  defineOperation({
    id: "issueLiveCertificate",
    tag,
    summary: "Certify the baseline from the deployment's own settled quotes",
    description: POLL,
    method: "POST",
    path: "/api/v1/products/{key}/live-certificates",
    permission: "certificates.issue",
    params: byKey,
    body: issueLiveSchema.omit({ productKey: true }),
    response: started,
    status: 202,
    handle: ({ actor, params, body }) => issueLiveCertificate(actor, { ...body, productKey: params.key }),
  }),
  defineOperation({
    id: "listCertificates",
    tag,
    summary: "List a product's certificates and refused attempts, newest first",
    method: "GET",
    path: "/api/v1/products/{key}/certificates",
    permission: "view",
    params: byKey,
    query: z.object({ after: z.uuid().optional() }),
    response: z.object({ attempts: z.array(attemptViewSchema), total: z.int(), next: z.string().nullable() }),
    handle: async ({ params, query }) => listAttempts({ productId: (await readProduct(params.key)).id }, query.after),
  }),
  defineOperation({
    id: "readCertificate",
    tag,
    summary: "Read an attempt's status, and its bound or the reason for refusing one",
    method: "GET",
    path: "/api/v1/certificates/{id}",
    permission: "view",
    params: byId,
    response: attemptViewSchema,
    handle: ({ params }) => readAttempt(params.id),
  }),
  defineOperation({
    id: "downloadCertificate",
    tag,
    summary: "Download the whole certificate",
    description: "The SHA-256 of these bytes is the certificate's hash.",
    method: "GET",
    path: "/api/v1/certificates/{id}/document",
    permission: "view",
    params: byId,
    response: "application/json",
    async handle({ params }) {
      const { id, productId, logId, hash, issuedBy, issuedAtMs, ...document } = await readCertificate(params.id);
      return {
        contentType: "application/json",
        filename: `certificate-${hash.slice(0, 12)}.json`,
        body: canonicalJson(document),
      };
    },
  }),
  defineOperation({
    id: "reproduceCertificate",
    tag,
    summary: "Compute a certificate again from its stored log",
    method: "POST",
    path: "/api/v1/certificates/{id}/reproduction",
    permission: "view",
    params: byId,
    response: z.object({ jobId: z.string() }),
    status: 202,
    handle: ({ actor, params }) => reproduceCertificate(actor, params),
  }),
  defineOperation({
    id: "readReproduction",
    tag,
    summary: "Read the latest reproduction of a certificate",
    description: "`result` is null until one has ended. A certificate reproduces when `differences` is empty.",
    method: "GET",
    path: "/api/v1/certificates/{id}/reproduction",
    permission: "view",
    params: byId,
    response: z.object({
      result: z.object({ from: z.string(), lowerBoundMinor: z.number(), differences: z.array(z.string()) }).nullable(),
    }),
    async handle({ params }) {
      const { id } = await readCertificate(params.id);
      return { result: (await readLatestReproduction(id))?.result ?? null };
    },
  }),
];
