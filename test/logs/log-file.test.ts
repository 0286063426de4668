import { expect, it } from "vitest";
import { readLog } from "@/lib/logs/read-log";
import { SAMPLE_POLICY, sampleOffers } from "@/lib/logs/sample-log";
import { seededRandom } from "@/lib/numeric/random";
import { withLogFile } from "@/lib/server/logs/log-file";
import { FORMATS } from "../support/log-files";

const read = (bytes) => withLogFile(bytes, (file) => readLog(file, SAMPLE_POLICY));

it("refuses a Parquet file whose damage aborts the process that reads it, and reads the next", async () => {
  const sound = await FORMATS.Parquet(sampleOffers(40));
  // This lands on the length of a run, which the library then tries to write out.
  const random = seededRandom(561);
  const [damaged, at] = [Buffer.from(sound), Math.floor(random() * sound.length)];
  random();
  damaged.set([0xfe, 0xff, 0xff, random() < 0.5 ? 0x7f : 0xff, 0x03], at);
  await expect(read(damaged)).rejects.toThrow("damaged, or takes too much memory");
  await expect(read(sound.subarray(0, 100))).rejects.toThrow("damaged or is not Parquet");
  expect((await read(sound)).table.count).toBe(40);
});
