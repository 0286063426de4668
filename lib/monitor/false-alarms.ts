/** Each statistical check's chance of ever firing on a healthy revision. Together they stay under 5%. */
export const FALSE_ALARM = {
  harm: 0.025,
  staleCertificate: 0.01,
  silence: 0.005,
  contextDrift: 0.005,
  sampleRatio: 0.002,
} as const;

const HEAD_START = 100;
const HORIZON = 10_000_000;

/**
 * The evidence, in nats, that a test restarted at every observation needs after `count` of them. Start t is given a
 * share of α that falls as 1/t, and the shares add up to α over the first ten million. There the threshold stops
 * rising, so no length of healthy history dulls a check further, and each further ten million cost α/11.
 */
export function restartThreshold(count: number, alpha: number): number {
  return Math.log(((Math.min(count, HORIZON) + HEAD_START) * Math.log(1 + HORIZON / HEAD_START)) / alpha);
}
