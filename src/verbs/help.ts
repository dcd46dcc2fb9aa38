import { CadproofError } from "../base/errors.ts";
import { namesOf } from "../base/lists.ts";
import { messages } from "../base/messages/messages.ts";
import { COMMON_PROPS } from "../drawing/objects/common.ts";
import { schemaNamed } from "../drawing/objects/index.ts";
import type { TypeSchema } from "../drawing/objects/types.ts";
import { formOf } from "../drawing/objects/values.ts";
import { SELECTOR_TYPES } from "../drawing/selectors/index.ts";
import { choiceAdvice } from "./core/arguments.ts";
import { describeSpec } from "./core/props.ts";
import type { VerbSession } from "./core/session.ts";
import { COLLECTIONS } from "./core/targets.ts";
import { defineVerb, type PropSpecs, type Verb } from "./core/verb.ts";
import { DOCUMENT_PROPS } from "./parts/documents.ts";
import { ADDABLE_TYPES, MAKERS } from "./parts/makers.ts";
import { TRANSFORM_PROPS } from "./parts/setting.ts";

const TOPICS: Readonly<Record<string, () => string>> = {
  selector: () => messages().help.selectors(SELECTOR_TYPES.join(" ")),
  path: pathsHelp,
  task: () => messages().help.tasks,
};

function pathsHelp(): string {
  return messages().help.paths(`/${Object.keys(COLLECTIONS).join(", /")}`);
}

const translated = (english: string | undefined): string => (english ? messages().help.text(english) : "");

const line = (name: string, ...notes: (string | false | undefined)[]): string =>
  `  ${name}: ${notes.filter(Boolean).join("; ")}`;

function specLines(specs: PropSpecs): string[] {
  return Object.entries(specs).map(([name, spec]) =>
    line(name, spec.required && translated("required"), describeSpec(spec), translated(spec.help)),
  );
}

function propLines({ props, category }: TypeSchema): string[] {
  const own = Object.entries(props).filter(([name]) => category !== "entity" || !(name in COMMON_PROPS));
  const readOnly = own.filter(([, prop]) => !prop.set).map(([name]) => name);
  const rare = own.filter(([, prop]) => prop.set && prop.quiet).map(([name]) => name);
  const usual = own.filter(([, prop]) => prop.set && !prop.quiet);
  return [
    ...usual.map(([name, prop]) => line(name, formOf(prop), translated(prop.help))),
    ...(rare.length ? [messages().help.rareProps(rare.join(", "))] : []),
    ...(readOnly.length ? [messages().help.readOnlyProps(readOnly.join(", "))] : []),
  ];
}

const TYPE_NOTES: Readonly<Record<string, string>> = {
  dimension:
    "It also takes the props of a dimstyle, such as textHeight or dimasz, as overrides. In a plan in millimetres give scale=100, or the text is tiny.",
  hatch: "set can change its pattern too.",
  xref: "set changes its path. edit reload, edit bind and edit detach do the rest.",
  sysvar: 'set "/sysvar[@name=LTSCALE]" --prop value=50. Only those that the drawing stores can be set.',
  insert: "It gets an attribute for each attdef of its block.",
};

function typeHelp(type: string): string[] | undefined {
  if (type === "document")
    return [
      translated("/ is the current drawing:"),
      ...specLines(DOCUMENT_PROPS),
      translated(
        "/documents lists the open files. add --type document --prop path=FILE opens one, and remove closes it.",
      ),
    ];
  const schema = schemaNamed(type === "xref" ? "block" : type === "entity" ? "seqend" : type);
  if (!schema) return undefined;
  const making = Object.hasOwn(MAKERS, type) ? specLines(MAKERS[type]!.props) : [];
  const common = Object.keys(COMMON_PROPS).filter((name) => COMMON_PROPS[name]!.set && !COMMON_PROPS[name]!.quiet);
  const everyEntity =
    type === "entity"
      ? [
          ...propLines({ ...schema, category: "object" }),
          translated("To transform, in set or in a copy:"),
          ...specLines(TRANSFORM_PROPS),
        ]
      : [messages().help.commonProps([...common, ...Object.keys(TRANSFORM_PROPS)].join(", "))];
  return [
    ...(making.length ? [translated("To add one:"), ...making] : []),
    messages().help.propsOf(type),
    ...propLines(schema),
    ...(schema.category === "entity" ? everyEntity : []),
    ...(TYPE_NOTES[type] ? [translated(TYPE_NOTES[type])] : []),
  ];
}

function verbHelp(verb: Verb, wanted: string | undefined): string[] {
  const actions = Object.entries(verb.actions ?? {});
  const chosen = actions.filter(([name]) => name === wanted || (!wanted && actions.length <= 4));
  if (wanted && !chosen.length) {
    const names = actions.map(([name]) => name);
    const advice = names.length ? choiceAdvice(wanted, names) : messages().verbs.seeHelp(verb.name);
    throw new CadproofError("unknown-topic", messages().verbs.noAction(verb.name, wanted), advice);
  }
  const details = chosen.length
    ? chosen.flatMap(([name, { summary, props }]) => [
        `${verb.name}${verb.params.action ? ` ${name}` : ""}: ${translated(summary)}`,
        ...specLines(props),
      ])
    : actions.map(([name, { summary, props }]) =>
        line(name, `${translated(summary)} ${Object.keys(props).join(", ")}`.trim()),
      );
  const examples = verb.examples
    .filter((example) => !wanted || example.startsWith(`${verb.name} ${wanted}`))
    .map((example) => `cadproof ${example}`);
  const params = Object.entries(verb.params).map(([name, { required, help, type }]) =>
    line(name, required && translated("required"), translated(help) || type),
  );
  return [...(wanted ? [] : [`${verb.name}: ${translated(verb.summary)}`, ...params]), ...details, ...examples];
}

/** Makes the `help` verb. `verbs` returns those that the session offers. */
export function helpVerb(verbs: (session: VerbSession) => readonly Verb[]): Verb {
  return defineVerb({
    name: "help",
    summary: "Reference for a verb, an action, a type, selectors or paths: `polyline`, `edit trim`, `selectors`.",
    params: { topic: { type: "string", aliases: ["verb", "type"] }, action: { type: "string" } },
    positional: ["topic", "action"],
    effect: "reads",
    examples: ["help polyline", "help edit trim"],
    run(args, { session }) {
      const offered = verbs(session);
      const [topic = "", action] = `${args.topic ?? ""} ${args.action ?? ""}`.trim().toLowerCase().split(/\s+/);
      const overview = [
        ...offered.map(({ name, summary }) => `${name}: ${translated(summary)}`),
        messages().help.types(ADDABLE_TYPES.join(" ")),
        pathsHelp(),
        translated("Points are x,y; lists of points x,y;x,y; angles are degrees."),
      ];
      const verb =
        offered.find(({ name }) => name === topic) ??
        offered.find(({ actions }) => actions && Object.hasOwn(actions, topic));
      const subject = topic.replace(/s$/, "");
      const lines =
        (!topic && overview) ||
        (Object.hasOwn(TOPICS, subject) && [TOPICS[subject]?.()]) ||
        (action && !verb?.actions && typeHelp(action)) ||
        (verb ? verbHelp(verb, verb.name === topic ? action : topic) : typeHelp(topic));
      if (lines) return { text: lines.join("\n") };
      const topics = [...namesOf(offered), ...ADDABLE_TYPES, "entity", "selectors", "paths", "tasks"];
      throw new CadproofError("unknown-topic", messages().verbs.noHelp(topic), choiceAdvice(topic, topics));
    },
  });
}
