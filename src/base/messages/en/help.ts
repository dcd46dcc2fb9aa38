export const help = {
  /** Translates help text, which is written in English beside the command, option, verb or prop that it describes. */
  text: (english: string) => english,
  /** Translates the choices and default that the command-line parser adds to an option's help. */
  choicesAndDefault: (english: string) => english,
  paths: (collections: string) => `Paths: / (the drawing), /model, /model/entity[@handle=2A3] or just 2A3, /documents,
${collections}, and a member such as /layer[@name=WALL].
/layout[@name=A3] and /block[@name=DOOR] hold entities. Several handles: 2A3,2A4.`,
  selectors: (types: string) => `Selectors: type[prop=value][prop>value], and several joined by commas.
Types: ${types}
Operators: = != > < >= <= and ~= (contains, in any case). Names match in any case, and take * ? and lists: layer=A-*,WALL.
Any prop of \`help TYPE\` can be tested. [closed] means [closed=true]; start.x is one coordinate; quote a value that has a bracket.
Place: inside=0,0;6000,4000 and crossing=… (two corners, or a polygon), fence=…, space=Model.
Also: attributes.TAG=value, xdata=APP, dxf:62=1, inBlock=NAME (entities in a block definition, which are otherwise left out).
With --host live, entity[selected] is what the user has selected in the CAD program.
entity[text~=客厅] looks in text, mtext (through its formatting), attributes, dimensions, mleaders and tables.`,
  tasks: `A task is a folder of three files. Write task.yaml and verify.lsp first, see verify fail, then write main.lsp.
task.yaml:
  request: Turn every red entity blue.
  run: (c:red2blue)
  drawing: plan.dxf   # optional; otherwise a blank one
  inputs: ["10,20", ""]   # optional; answers to prompts, as typed
  mayChange:   # all that the routine may touch; action is add, modify or remove
    - { action: modify, select: "entity[color=1]", props: [color] }
  rules:   # optional; true of any drawing, so they are also judged on generated ones
    - { each: "entity[color=1]", becomes: { color: 5 } }
main.lsp: the routine, with no test code.
verify.lsp: defines (v:setup) to draw a fixture, (v:before) to record the state, and (v:after) to check it with
  (vcheck label expected actual) and (vnear label expected actual tolerance). (v:result) and (v:output) give what run returned and printed.
The checks must notice any one change that is left undone, or the verdict is unverified.
Trials then run the routine on other drawings and in other sessions. A counterexample that they find is a failure.`,
  types: (types: string) => `Types: ${types}`,
  propsOf: (type: string) => `Props of ${type}:`,
  rareProps: (names: string) => `Also: ${names}`,
  readOnlyProps: (names: string) => `Read-only: ${names}`,
  commonProps: (names: string) => `Every entity: ${names} (help entity)`,
};
