// The verb session of the goal's author. Its drawing is the one from before any change, which need not match any file.
import { CadproofError } from "../../base/errors.ts";
import { messages } from "../../base/messages/messages.ts";
import type { Drawing } from "../../drawing/drawing.ts";
import type { DrawingPlace, Work } from "../../verbs/core/place.ts";
import type { Run } from "../run.ts";
import { AgentVerbSession } from "../tools/verb-session.ts";

/** A session that can read the workspace's other files, such as a template, and writes none. Changes stay in memory. */
export class UnchangedSession extends AgentVerbSession {
  private readonly path: string;
  private readonly drawing: Drawing;

  constructor(run: Run, path: string, drawing: Drawing) {
    super({ ...run, settings: { ...run.settings, readOnly: true, host: "embedded" } }, false);
    this.path = this.allowedPath(path);
    this.drawing = drawing;
  }

  override async place(dwg: string | undefined): Promise<DrawingPlace> {
    if (dwg && this.allowedPath(dwg) !== this.path) return super.place(dwg);
    const inMemory = async (work: Work) => work(this.drawing);
    const noHistory = (): never => {
      throw new CadproofError("unsupported", messages().agent.goal.unchanged);
    };
    const history = { mark: noHistory, rollback: noHistory, undo: noHistory, history: noHistory };
    return { name: this.path, read: inMemory, change: inMemory, ...history };
  }
}
