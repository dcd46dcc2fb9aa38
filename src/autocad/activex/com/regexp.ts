import { messages } from "../../../base/messages/messages.ts";
import type { Value } from "../../../lisp/values.ts";
import { automationError, ComClass, getter, type Members, method, property } from "./com.ts";
import { boolean, integer, text } from "./readers.ts";
import { comBool, requireVariant } from "./variant.ts";

/** The state of a VBScript RegExp object, whose syntax is that of early JavaScript. */
interface Settings {
  pattern: string;
  g: boolean;
  i: boolean;
  m: boolean;
}

function compile(settings: Settings): RegExp {
  // Syntax that JavaScript has and VBScript lacks is refused, since the code would fail in a CAD program.
  const modern = /\(\?[<a-z]/i.test(settings.pattern.replace(/\\.|\[(\\.|[^\]\\])*\]/gs, "x"));
  const syntaxError = automationError("Syntax error in regular expression", messages().activex.regexpSyntax);
  if (modern) throw syntaxError;
  // VBScript's dot also matches a carriage return.
  const pattern = settings.pattern.replace(/\\.|\[(\\.|[^\]\\])*\]|\./gs, (token) =>
    token === "." ? "[^\\n]" : token,
  );
  try {
    return new RegExp(pattern, (["g", "i", "m"] as const).filter((flag) => settings[flag]).join(""));
  } catch (error) {
    throw automationError("Syntax error in regular expression", (error as Error).message);
  }
}

function listOf<Item>(name: string, wrap: (item: Item) => Value): ComClass<readonly Item[]> {
  const members: Members<readonly Item[]> = {
    Count: getter((items) => items.length),
    Item: method([integer], (items, index) => {
      if (index < 0 || index >= items.length) throw automationError("Invalid procedure call or argument");
      return wrap(items[index]!);
    }),
  };
  return new ComClass(name, members, { identity: (items) => items, items: (items) => items.map(wrap) });
}

const SUBMATCHES = listOf<string | undefined>("ISubMatches", (part) => requireVariant(part ?? null));

const MATCH = new ComClass<RegExpExecArray>(
  "IMatch2",
  {
    Value: getter((match) => match[0]),
    FirstIndex: getter((match) => match.index),
    Length: getter((match) => match[0].length),
    SubMatches: getter((match) => SUBMATCHES.wrap(match.slice(1))),
  },
  { identity: (match) => match },
);

const MATCHES = listOf<RegExpExecArray>("IMatchCollection2", (match) => MATCH.wrap(match));

const flag = (name: "g" | "i" | "m") =>
  property(
    boolean,
    (self: Settings) => comBool(self[name]),
    (self, on) => Object.assign(self, { [name]: on }),
  );

const REGEXP = new ComClass<Settings>(
  "IRegExp2",
  {
    Pattern: property(
      text,
      ({ pattern }) => pattern,
      (self, pattern) => Object.assign(self, { pattern }),
    ),
    Global: flag("g"),
    IgnoreCase: flag("i"),
    Multiline: flag("m"),
    Test: method([text], (self, subject) => comBool(compile(self).test(subject))),
    Replace: method([text, text], (self, subject, replacement) => subject.replace(compile(self), replacement)),
    Execute: method([text], (self, subject) =>
      MATCHES.wrap([...subject.matchAll(compile({ ...self, g: true }))].slice(0, self.g ? undefined : 1)),
    ),
  },
  { identity: (self) => self },
);

export const newRegExp = (): Value => REGEXP.wrap({ pattern: "", g: false, i: false, m: false });
