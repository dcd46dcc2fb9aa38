import { CadproofError } from "../../../base/errors.ts";
import { messages } from "../../../base/messages/messages.ts";

/** The bits do not spell what the format says should be there. */
export class MalformedData extends CadproofError {
  constructor(message: string) {
    super("dwg_damaged", message);
  }
}

export function endedEarly(): MalformedData {
  return new MalformedData(messages().dwgObjects.endedEarly);
}

export function impossibleValue(value: number | string): MalformedData {
  return new MalformedData(messages().dwgObjects.impossibleValue(value));
}
