import { problem } from "../problem.ts";

export const dwg = {
  // These are causes of damage, which follow a colon.
  cutOff: "its data ends early, as when a copy or a download is cut off",
  badFileHeader: "its file header fails its checksum",
  badPage: (address: number) => `the page at byte ${address} fails its checksum`,
  badMap: "its map of pages contradicts itself",
  badCompression: "a page cannot be decompressed",
  badObjectMap: "its list of objects fails its checksum",
  badSection: (name: string) => `the section ${name} fails its checksum`,
  missingSection: (name: string) => `it has no section ${name}`,
  impossibleSize: (bytes: number) => `it declares ${bytes} bytes of data, more than a file of its size can hold`,

  inflatesTooFar: (bytes: number, limit: number) =>
    problem(`The DWG holds ${bytes} bytes once decompressed; the limit is ${limit}.`, "Split or purge the drawing."),
};
