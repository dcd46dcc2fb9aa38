/** The deepest nesting of calls allowed. AutoCAD has been seen to reach 17,500, and gives its "hard error" at about 20,000. */
export const DEPTH_LIMIT = 20_000;
/** How deep files may load one another. */
export const LOAD_DEPTH_LIMIT = 200;
/** How deep lists may nest in source text. */
export const NESTING_LIMIT = 1000;
/** The most bytes that may be written to one open file. */
export const FILE_SIZE_LIMIT = 256 * 1024 * 1024;
/** The most frames kept in an error's call stack, counted from the innermost. */
export const TRACE_LIMIT = 20;
