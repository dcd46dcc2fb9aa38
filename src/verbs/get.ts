import type { DrawingRecord } from "../drawing/drawing.ts";
import { listOf, nodeOf, pageOf, requireFields } from "./core/nodes.ts";
import { COLLECTIONS, containerOf, resolveTarget } from "./core/targets.ts";
import { DWG, defineVerb, PAGING, PATH } from "./core/verb.ts";
import { documentProps, isDocumentPath } from "./parts/documents.ts";
import { describeDevices } from "./parts/page-setup.ts";
import { FIELDS, fieldList, listDocuments } from "./query.ts";

export const get = defineVerb({
  name: "get",
  summary:
    "Read one thing in full, or list a collection: /, /model, a handle, /layers, /layer[@name=WALL], /blocks, /layouts, /xrefs, /sysvars…",
  params: {
    path: PATH,
    depth: { type: "count", unlisted: true, help: "Levels of children; 0 for none" },
    ...FIELDS,
    ...PAGING,
    ...DWG,
  },
  positional: ["path"],
  effect: "reads",
  repeatsOverSet: true,
  takesDocuments: true,
  examples: ["get 2A3", "get /layers", 'get "/block[@name=DOOR]"'],
  run({ path = "/", fields, depth, ...paging }, call) {
    if (isDocumentPath(path)) return listDocuments(call, path);
    if (/^\/devices?(\[|\/|$)/i.test(path)) return describeDevices();
    return call.withDrawing((scope) => {
      const { drawing } = scope;
      const names = fieldList(fields);
      if (path === "/") {
        const children = ["model", ...Object.keys(COLLECTIONS), "documents"].map((name) => `/${name}`);
        const document = { path, type: "document", props: documentProps(drawing) };
        if (depth === 0) return document;
        const membersOf = (child: string): DrawingRecord[] =>
          child === "/model" ? drawing.entities(drawing.modelSpace) : resolveTarget(scope, child).records;
        const opened = (depth ?? 1) > 1 ? children.filter((child) => !isDocumentPath(child)) : [];
        const nodes = opened.map((child) => ({ path: child, ...listOf(drawing, membersOf(child), paging) }));
        return { ...document, children, ...(nodes.length > 0 && { collections: nodes }) };
      }
      const { records, isSingle } = resolveTarget(scope, path);
      scope.result = records;
      if (!isSingle && depth === 0) return { matched: records.length };
      if (!isSingle) {
        const list = listOf(drawing, records, paging, names);
        if ((depth ?? 1) < 2) return list;
        const nodes = pageOf(records, paging).page.map((record) => {
          const block = containerOf(drawing, record);
          const contents = block && listOf(drawing, drawing.entities(block), { limit: paging.limit });
          return { ...nodeOf(drawing, record, names ?? "list"), ...contents };
        });
        return { ...list, nodes };
      }
      const record = records[0]!;
      const block = containerOf(drawing, record);
      if (block && depth !== 0)
        return { ...nodeOf(drawing, record, "full"), ...listOf(drawing, drawing.entities(block), paging, names) };
      if (names) requireFields(drawing, records, names);
      return { ...nodeOf(drawing, record, names ?? "full") };
    });
  },
});
