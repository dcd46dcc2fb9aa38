import type { Target } from "../../base/target.ts";
import type { Drawing } from "../../drawing/drawing.ts";
import type { VariableValue } from "../../drawing/variables/system.ts";
import type { Vec3 } from "../../geometry/vector.ts";
import type { SessionEvents } from "../events.ts";
import type { Sandbox } from "../sandbox.ts";

/** The part of a session that the values of system variables depend on. */
export interface VariableContext {
  readonly drawing: Drawing;
  readonly target: Target;
  readonly files: Sandbox;
  readonly events: SessionEvents;
  readonly output: string;
  readonly variables: {
    number(name: string): number;
    text(name: string): string;
    point(name: string): Vec3;
    stored(name: string): VariableValue;
  };
}
