/** The most that a model file may hold. What fits a device is a separate, later question. */
import { counted } from '../../platform/file-faults.ts';

const MEBIBYTE = 2 ** 20;

/** Unpacked. */
export const MAX_BYTES = 1024 * MEBIBYTE;
/** Real models pack to about a fifth. Past the free size a gzip file may grow only so much, which stops a bomb early. */
export const MAX_GZIP_GROWTH = 50;
export const FREE_GZIP_BYTES = 64 * MEBIBYTE;
/** JSON is parsed in one piece, on a heap of 4 GB. */
export const MAX_JSON_BYTES = 256 * MEBIBYTE;
export const MAX_VARIABLES = 10_000_000;
export const MAX_TERMS = 64_000_000;
export const MAX_LINE_LENGTH = MEBIBYTE;
export const MAX_NAME_LENGTH = 1000;
/** Blank lines and comments in a row. A gigabyte of line ends packs into a megabyte. */
export const MAX_IDLE_LINES = 1_000_000;
/** No sum of this many terms can overflow. */
export const MAX_WEIGHT = 1e100;

export const pastVariableLimit = `more than the limit of ${counted(MAX_VARIABLES)} variables`;
export const pastTermLimit = `more than the limit of ${counted(MAX_TERMS)} entries`;
