import { CadproofError } from "../../../base/errors.ts";
import { messages } from "../../../base/messages/messages.ts";

/** The error for bits that are not valid at that place in the DWG format. */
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
