// Converts one DWG object from its bytes to DXF tags and back. To add a type, write its layout and list it in registry.ts.
export { hasValidCrc } from "./common/frame.ts";
export { cornerReader, decodeObject, decodeShape, kindReader, peekObject, storedName } from "./decode.ts";
export { encodeObject, restructureObject } from "./encode.ts";
export { canEncode, essentialTags } from "./registry.ts";
