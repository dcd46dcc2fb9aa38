import { messages } from "../../../../base/messages/messages.ts";

/** The error for an object that cannot be written to a DWG. The encoder adds which object it is. */
export class Refusal extends Error {}

export function unfitValue(value: unknown): Refusal {
  return new Refusal(messages().dwgObjects.unfitValue(String(value).slice(0, 40)));
}

export function missingEntry(table: string, name: string): Refusal {
  return new Refusal(messages().dwgObjects.missingEntry(table, name));
}
