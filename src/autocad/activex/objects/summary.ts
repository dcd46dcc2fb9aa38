import { Unsupported } from "../../../base/errors.ts";
import { messages } from "../../../base/messages/messages.ts";
import {
  CUSTOM_PROPERTIES,
  type CustomProperty,
  packProperties,
  SUMMARY_VARIABLES,
  unpackProperties,
} from "../../../drawing/variables/summary.ts";
import { at } from "../com/collection.ts";
import {
  automationError,
  ComClass,
  type Context,
  edit,
  invalidInput,
  keyNotFound,
  method,
  property,
} from "../com/com.ts";
import { integer, output, text } from "../com/readers.ts";

const FIRST_WITH_SUMMARY = "AC1018";

function variablesOf({ drawing }: Context) {
  if (drawing.version < FIRST_WITH_SUMMARY) throw new Unsupported(messages().activex.oldSummary);
  return drawing.variables;
}

const custom = (self: Context): CustomProperty[] => unpackProperties(variablesOf(self).get(CUSTOM_PROPERTIES));

function indexOf(self: Context, key: string): number {
  const index = custom(self).findIndex(([held]) => held.toUpperCase() === key.toUpperCase());
  if (index < 0) throw keyNotFound(messages().activex.noCustomProperty(key));
  return index;
}

function store(self: Context, properties: CustomProperty[]): void {
  const keys = new Set(properties.map(([key]) => key.toUpperCase()));
  if (keys.has("")) throw invalidInput(messages().activex.emptyKey);
  if (keys.size < properties.length) throw automationError("Duplicate key");
  variablesOf(self).set(CUSTOM_PROPERTIES, packProperties(properties));
}

function replace(self: Context, index: number, ...replacement: CustomProperty[]): void {
  at(custom(self), index);
  store(self, custom(self).toSpliced(index, 1, ...replacement));
}

export function summaryClass(): ComClass {
  const standard = Object.entries({ ...SUMMARY_VARIABLES, HYPERLINKBASE: "HyperlinkBase" }).map(([variable, name]) => [
    name,
    property(
      text,
      (self: Context) => variablesOf(self).string(variable),
      (self, value) => variablesOf(self).set(variable, value),
    ),
  ]);
  return new ComClass<Context>("SummaryInfo", {
    ...Object.fromEntries(standard),
    NumCustomInfo: method([], (self: Context) => custom(self).length),
    AddCustomInfo: edit([text, text], (self: Context, key, value) => store(self, [...custom(self), [key, value]])),
    GetCustomByKey: method([text, output], (self: Context, key, setValue) =>
      setValue(at(custom(self), indexOf(self, key))[1]),
    ),
    GetCustomByIndex: method([integer, output, output], (self: Context, index, setKey, setValue) => {
      const [key, value] = at(custom(self), index);
      setKey(key);
      setValue(value);
    }),
    SetCustomByKey: edit([text, text], (self: Context, key, value) =>
      replace(self, indexOf(self, key), [at(custom(self), indexOf(self, key))[0], value]),
    ),
    SetCustomByIndex: edit([integer, text, text], (self: Context, index, key, value) =>
      replace(self, index, [key, value]),
    ),
    RemoveCustomByKey: edit([text], (self: Context, key) => replace(self, indexOf(self, key))),
    RemoveCustomByIndex: edit([integer], (self: Context, index) => replace(self, index)),
  });
}
