/** The session's events, named like AutoCAD's reactor events without the `:vlr-`. */
export type EventName =
  | "commandWillStart"
  | "commandEnded"
  | "commandCancelled"
  | "commandFailed"
  | "unknownCommand"
  | "sysVarWillChange"
  | "sysVarChanged"
  | "lispWillStart"
  | "beginSave"
  | "saveComplete"
  | "layoutSwitched"
  | "pickfirstModified";

type Listener = (event: EventName, subject: string | undefined) => void;

export class SessionEvents {
  private readonly listeners: Listener[] = [];

  listen(listener: Listener): void {
    this.listeners.push(listener);
  }

  /** Sends an event. `subject` is the name of the command, variable, layout or file, or the first line of the code. */
  emit(event: EventName, subject?: string): void {
    for (const listener of this.listeners) listener(event, subject);
  }
}
