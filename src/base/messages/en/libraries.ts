/** An error from Node or from a library, with whatever it says of its kind and its place. */
export type ForeignError = Error & {
  code?: string;
  path?: string;
  lines?: number;
  linePos?: readonly { line: number; col: number }[];
};

export const libraries = {
  /** Returns the first line of a library's error. The other lines may quote a file that holds an API key. */
  reason: (error: unknown) => (error as ForeignError).message.replace(/:?\n.*/s, ""),
  /** Returns the reason for a failed system call, with the file that it was about. */
  withPath: (error: ForeignError) => error.message,
};
