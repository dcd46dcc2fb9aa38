import { messages } from "../base/messages/messages.ts";
import { isSpace } from "../drawing/drawing.ts";
import { findProp } from "../drawing/objects/access.ts";
import { coerce, getProp, isXref, schemaOf } from "../drawing/objects/index.ts";
import { type BindType, detachXref, setXrefLoaded } from "../editing/xrefs.ts";
import { usage } from "./core/arguments.ts";
import { requireCondition, requireUnlocked } from "./core/guards.ts";
import { madeReply } from "./core/nodes.ts";
import { missingProp, readProps, takeProps } from "./core/props.ts";
import { requireTarget } from "./core/targets.ts";
import { CHANGING, DRY_RUN, defineVerb, PATH } from "./core/verb.ts";
import { documentNode, documentProps, documentsAt, isDocumentPath, setDocument } from "./parts/documents.ts";
import { applyKeepingFormat } from "./parts/formatting.ts";
import { allTextHolders, REPLACING_PROPS, replaceText } from "./parts/replacing.ts";
import { TRANSFORM_PROPS } from "./parts/setting.ts";
import { bindXref, reloadXref, requireAllowedXref } from "./parts/xrefs.ts";

const XREF_SWITCHES = {
  reload: { type: "boolean" },
  loaded: { type: "boolean" },
  bind: { type: "any" },
  detach: { type: "boolean" },
} as const;

/** Parses the `bind` prop, which is either a way of binding an xref, or true or false. */
function bindTypeOf(given: unknown = false): BindType | undefined {
  const type = (["bind", "insert"] as const).find((each) => each === String(given).toLowerCase());
  return type ?? (coerce("bind", { type: "boolean" }, given) ? "bind" : undefined);
}

export const set = defineVerb({
  name: "set",
  summary:
    "Set props on all that `path` matches. Entities also take move=dx,dy, rotate=degrees, scaleBy and base; texts take find and replace.",
  params: { path: { ...PATH, required: true }, props: { type: "props", required: true }, ...CHANGING, ...DRY_RUN },
  positional: ["path"],
  actions: {
    props: { summary: "Beside the props of `help TYPE`:", props: { ...TRANSFORM_PROPS, ...REPLACING_PROPS } },
  },
  effect: "changes-drawing",
  takesDocuments: true,
  repeatsOverSet: true,
  examples: [
    "set 2A3 --prop move=500,0",
    'set "layer[name~=dim]" --prop color=red',
    'set "/sysvar[@name=LTSCALE]" --prop value=50',
    'set "entity[text~=卧室]" --prop find=卧室 --prop replace=书房',
  ],
  run({ path, props }, call) {
    if (!Object.keys(props).length) throw usage(...messages().verbs.setNeedsProp);
    if (isDocumentPath(path)) {
      const [file, other] = documentsAt(call.session, path);
      const { current } = readProps("document", { current: { type: "boolean", required: true } }, props);
      if (!file || other || !current) throw usage(...messages().verbs.nameOneDocument);
      return { ...documentNode(call.session, call.session.drawingFile(file).name) };
    }
    return call.withDrawing(async (scope) => {
      const { drawing } = scope;
      if (path === "/" && !("find" in props)) {
        setDocument(drawing, props);
        return { path, type: "document", props: documentProps(drawing) };
      }
      const target = path === "/" ? undefined : requireTarget(scope, path);
      const records = target?.records ?? allTextHolders(drawing);
      if (records.some(isSpace)) throw usage(...messages().verbs.spaceHasNoProps(path));
      if (target) {
        requireCondition(scope, target, "set", path);
        requireUnlocked(scope, records);
      }
      const [{ find, replace, matchCase, inBlocks }, own] = takeProps("set", REPLACING_PROPS, props);
      if (find === "" || (find === undefined) !== (replace === undefined))
        throw missingProp("set", messages().verbs.findAndReplace);
      const changed = find
        ? replaceText(drawing, records, { find, replace: replace ?? "", matchCase, inBlocks })
        : records;
      const inSpaces = changed.filter(({ parent }) => parent && isSpace(parent));
      if (!target) requireUnlocked(scope, inSpaces);
      const areXrefs = records.every((record) => isXref(drawing, record));
      const [switches, rest] = takeProps("xref", areXrefs ? XREF_SWITCHES : ({} as typeof XREF_SWITCHES), own);
      applyKeepingFormat(scope, changed, rest);
      for (const xref of changed.filter((record) => isXref(drawing, record))) {
        if (Object.keys(rest).some((name) => findProp(schemaOf(xref), name)?.[0] === "path"))
          requireAllowedXref(scope, String(getProp(drawing, xref, "path")));
      }
      const bindType = bindTypeOf(switches.bind);
      for (const xref of records) {
        if (switches.reload || switches.loaded) await reloadXref(scope, xref);
        else if (switches.loaded === false) setXrefLoaded(drawing, xref, false);
        if (bindType) await bindXref(scope, xref, bindType);
        else if (switches.detach) detachXref(drawing, xref);
      }
      scope.result = changed.filter((record) => !record.erased);
      return { matched: records.length, ...madeReply(scope) };
    });
  },
});
