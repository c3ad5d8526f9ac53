// The build writes release.js, which says what this release is made of.

export interface LargeFile {
  /** From the site's root. It holds the file's hash, so it never means another file. */
  path: string;
  bytes: number;
  sha256: string;
}

export interface Route {
  method: string;
  /** Without `/v1/`. */
  path: string;
  /** Whether it needs the files of `vision`. */
  needsVision: boolean;
  /** How many photos or other files it takes. */
  mostFiles: number;
  /** Its method's name in tilesight.js. */
  jsName: string;
}

/** `scoring` is all that typed hands and the score sheet need. */
export const FILES: Record<"scoring" | "vision", Record<string, LargeFile>>;
export const VERSION: string;
export const ROUTES: Record<string, Route>;
/** The `info` of Pyodide's lock file. */
export const PYODIDE_INFO: object;
