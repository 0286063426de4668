import { expect, test } from "vitest";
import { certifiedProduct } from "../support/certificates";
import { useInstallation } from "../support/use-installation";

useInstallation();

test("a log is certified", async () => {
  const { certificate } = await certifiedProduct();
  expect(certificate.report.method).toBe("clopper-pearson");
});
