export const MAX_FILE_BYTES = 2 * 1024 ** 3;
export const MAX_ROWS = 20_000_000;
export const MAX_COLUMNS = 1_000;
export const MAX_FEATURES = 50;
/** Of one category or stratum column. */
export const MAX_LEVELS = 1_000;
export const MAX_ROW_CHARACTERS = 1_000_000;
/** Rejected rows past this many are counted, but not kept for download. */
export const MAX_KEPT_REJECTIONS = 100_000;
