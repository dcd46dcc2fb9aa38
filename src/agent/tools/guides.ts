// Prompt text that teaches a model how to use each group of tools.

export const SELECTOR_GUIDE = `Selectors are type[prop=value][prop>value], joined by commas. Types: entity (any), line, polyline, circle, arc,
text, mtext, insert, dimension, hatch, layer, block, textstyle, sysvar. Operators: = != > < >= <= and ~= (contains). Names take *
and lists: entity[layer=A-*,WALL]. Also line[start.x=0], insert[attributes.TAG=1], entity[inside=0,0;60,40], entity[space=Model].
Entities inside block definitions match only with [inBlock=NAME].`;

export const SCOPE_GUIDE = `mayChange lists all that may be touched; [] means nothing. Keep it narrow. modify and remove match before the
change, add after it. A modification of entities needs props, by the names that \`help TYPE\` gives (layer, color, text, height,
rotation, radius, points, attributes, xdata; position covers a move):
  {action: "modify", select: "text[layer=NOTES]", props: ["height"]}, {action: "modify", select: "layer[name=WALL]", props: ["color"]},
  {action: "add", select: "circle[layer=AXIS]"}, {action: "add", select: "layer[name=AXIS]"}, {action: "remove", select: "line[length<1]"},
  {action: "modify", select: "insert[name=DOOR]", props: ["attributes"]}, {action: "modify", select: "sysvar[name=LTSCALE]"}`;

export const RULES_GUIDE = `A rule has a subject and says what becomes of it. \`each\` (or \`for\`) is a selector, matched before the change;
\`where\` is a formula that narrows it; everywhere: true also takes block definitions and attributes (type attrib). \`curve\` is any line, arc or other curve.
  {each: "text[layer=NOTES],mtext[layer=NOTES]", becomes: {height: "height * 2"}, keeps: ["position", "plainText"]}
  {each: "line[layer=OLD]", becomes: {start: "start + point(10, 0, 0)", end: "end + point(10, 0, 0)"}}, {each: "hatch[layer=X]", removed: true}
  {for: "circle[layer=TREE][space=Model]", adds: {type: "text", layer: "LABEL", position: "center", text: "R{radius:.1}"}}
  {adds: {type: "circle", center: "10,20", radius: 5}}
  {each: "insert[name=SEAT]", order: ["-position.y", "position.x"], within: 50, becomes: {"attributes.ID": "S{index:03}"}}
Text, names and colours are templates, with formulas in braces (:.2 is two decimals, :03 three digits). Numbers, points and switches are
formulas over the subject's props as they were (also area, length, midpoint, low, high, middle; points are WCS, angles degrees), with
+ - * / % == != < > && || ! ?: and abs sqrt round floor ceil min max sin cos upper lower trim replace(text, old, new) contains startsWith
number point(x, y, z) distance angle polar count(S) sum(formula, S), where S is a quoted selector, or nested(S) to count through inserts.
\`adds\` also takes inside: "it", on: "it", covers: "it", offset: distance (outward), shows: a number in its text, times (n counts), and
check: a formula about \`new\`.`;

export const DRAWING_GUIDE = `Changing a drawing: just make the change. Someone else writes its goal from the request, and each reply
tells you how the drawing stands against that. When it says that the goal is met, answer the user. Each change is saved at once;
\`undo\` takes it back. Erasing what the request names needs no force, however much it is.
Points are "x,y", and angles are degrees.
Props for add: line start, end; polyline points ("0,0;60,0;60,40"), closed; circle center, radius; text text, position, height,
alignment; insert name, position; dimension start, end, position; hatch boundary, pattern; layer (parent /layers) name, color,
lineWeight. Every entity takes layer and color, and its layer must exist.
${SELECTOR_GUIDE}`;
