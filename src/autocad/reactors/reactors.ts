import { Unsupported } from "../../base/errors.ts";
import { messages } from "../../base/messages/messages.ts";
import { type DrawingRecord, isSubEntity } from "../../drawing/drawing.ts";
import { originalOf } from "../../drawing/objects/copy.ts";
import { sameTags, type Tags, xdataTags } from "../../formats/tags.ts";
import { LispFault } from "../../lisp/errors.ts";
import type { Runtime } from "../../lisp/runtime.ts";
import { LispObject, list, T, type Value } from "../../lisp/values.ts";
import type { EventName } from "../events.ts";
import { enameOf } from "../objects.ts";
import type { Session } from "../session.ts";

export class Reactor extends LispObject {
  /** Callbacks by event, named in upper case without the `:VLR-`. */
  readonly reactions = new Map<string, Value>();
  /** The ActiveX objects that an object reactor watches, by handle. */
  readonly owners = new Map<string, Value>();
  notification: Value = null;

  constructor(
    /** The reactor's type, such as "Command" for `vlr-command-reactor`. */
    readonly kind: string,
    readonly runtime: Runtime,
    public data: Value,
  ) {
    super();
  }

  get typeName(): string {
    return `VLR-${this.kind}-Reactor`;
  }

  print(): string {
    return `#<${this.typeName}>`;
  }
}

/** For each way in which a record can change, the reactor events that the database and the object send. */
const CHANGE_EVENTS = {
  added: ["OBJECTAPPENDED"],
  modified: ["OBJECTOPENEDFORMODIFY", "OBJECTMODIFIED", "OPENEDFORMODIFY", "MODIFIED", "OBJECTCLOSED"],
  erased: ["OBJECTERASED", "OPENEDFORMODIFY", "ERASED", "MODIFIED", "OBJECTCLOSED"],
  restored: ["OBJECTUNERASED", "OPENEDFORMODIFY", "UNERASED", "MODIFIED", "OBJECTCLOSED"],
};

/** Events that the engine cannot send, each with the commands that would send it in AutoCAD. */
const UNSENT: readonly [events: RegExp, commands: RegExp][] = [
  [/UNDONE|(UN|RE)APPENDED/, /^(U|UNDO|M?REDO)$/],
  [/DXF(IN|OUT)/, /^DXF(IN|OUT)$/],
];

/** How deeply object reactors may trigger one another before that is reported as an endless loop. */
const MOST_NESTED_CALLBACKS = 40;

/** The records whose reactors are being told of a change. AutoCAD holds them open, so nothing can write to them. */
export const notifying = new WeakSet<DrawingRecord>();

/** The active reactors of a session. Object reactors fire once the call that made the change has returned. */
export class Reactors {
  readonly active = new Set<Reactor>();
  currentEvent: string | undefined;
  private readonly pending = new Set<DrawingRecord>();
  /** Whether each record was erased when last seen. */
  private known: Map<DrawingRecord, boolean> | undefined;
  /** The xdata of each owner when last seen, by handle. */
  private readonly xdata = new Map<string, Tags>();
  private readonly firing: Reactor[] = [];

  constructor(private readonly session: Session) {
    session.events.listen((event, subject) => this.onEvent(event, subject));
    session.onFinish(() => {
      this.flush();
      this.fireAll(session.wasCancelled ? "LISPCANCELLED" : "LISPENDED", null);
    });
  }

  add(reactor: Reactor): void {
    this.active.add(reactor);
    if (this.known || (reactor.kind !== "Object" && reactor.kind !== "AcDb")) return;
    const { drawing } = this.session;
    this.known = new Map(drawing.records().map((record) => [record, false]));
    drawing.onChange((record) => this.pending.add(record));
    this.session.afterCall = () => this.flush();
  }

  addOwner(reactor: Reactor, handle: string, owner: Value): void {
    reactor.owners.set(handle, owner);
    this.xdata.set(handle, xdataTags(this.session.drawing.record(handle)?.tags ?? []));
  }

  /** Notes that a record was written. A write triggers reactors even when it changes no value. */
  noteWrite(record: DrawingRecord): void {
    if (this.known) this.pending.add(record);
  }

  private requireSendable(command: string): void {
    const events = UNSENT.find(([, commands]) => commands.test(command))?.[0];
    const unsent = [...this.active]
      .flatMap(({ reactions }) => [...reactions.keys()])
      .find((name) => events?.test(name));
    if (unsent) throw new Unsupported(messages().autocad.reactorEvent(unsent));
  }

  private onEvent(event: EventName, subject: string | undefined): void {
    if (event === "commandWillStart") this.requireSendable(subject ?? "");
    this.flush();
    const parameters = subject === undefined ? null : event === "sysVarChanged" ? list(subject, T) : list(subject);
    this.fireAll(event.toUpperCase(), parameters);
  }

  private flush(): void {
    if (!this.known) return;
    const changed = [...this.pending];
    this.pending.clear();
    for (const record of changed) {
      const wasErased = this.known.get(record);
      this.known.set(record, record.erased);
      if (record.erased && wasErased !== false) continue;
      const change = wasErased === undefined ? "added" : wasErased ? "restored" : record.erased ? "erased" : "modified";
      const original = change === "added" && originalOf.get(record);
      if (original) this.fireChange("COPIED", original, record);
      if (this.xdataChanged(record)) this.fireChange("MODIFIEDXDATA", record, record);
      for (const event of CHANGE_EVENTS[change]) this.fireChange(event, record, record);
      if (!record.parent || !isSubEntity(record) || change !== "modified") continue;
      this.fireChange("SUBOBJMODIFIED", record.parent, record);
      if (!changed.includes(record.parent)) this.fireChange("MODIFIED", record.parent, record.parent);
    }
  }

  private xdataChanged({ handle, tags }: DrawingRecord): boolean {
    const before = this.xdata.get(handle);
    if (!before || sameTags(before, xdataTags(tags))) return false;
    this.xdata.set(handle, xdataTags(tags));
    return true;
  }

  private fireChange(event: string, notifier: DrawingRecord, record: DrawingRecord): void {
    for (const reactor of [...this.active]) {
      const owner = reactor.owners.get(notifier.handle);
      if (reactor.kind === "AcDb") this.fire(reactor, event, [reactor, list(null, enameOf(record))]);
      if (!owner) continue;
      const opens = event !== "OBJECTCLOSED" && !notifying.has(notifier);
      if (opens) notifying.add(notifier);
      try {
        this.fire(reactor, event, [owner, reactor, notifier === record ? null : list(enameOf(record))]);
      } finally {
        if (opens) notifying.delete(notifier);
      }
    }
  }

  private fireAll(event: string, parameters: Value): void {
    for (const reactor of [...this.active]) this.fire(reactor, event, [reactor, parameters]);
  }

  private fire(reactor: Reactor, event: string, args: Value[]): void {
    const callback = reactor.reactions.get(event);
    // A task's checks run in another namespace, and their writes must not call the routine's reactors.
    if (!callback || reactor.runtime !== this.session.runtime) return;
    if (reactor.kind !== "Object" && this.firing.includes(reactor)) return;
    if (this.firing.length >= MOST_NESTED_CALLBACKS)
      throw new LispFault("endless-loop", ...messages().autocad.reactorLoop);
    const outer = this.currentEvent;
    this.currentEvent = event;
    this.firing.push(reactor);
    try {
      reactor.runtime.call(callback, args);
    } finally {
      this.firing.pop();
      this.currentEvent = outer;
    }
  }
}
