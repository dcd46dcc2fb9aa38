import type { Expected } from "../../autocad/input/expected.ts";
import type { Input } from "../../autocad/input/queue.ts";
import type { Session } from "../../autocad/session.ts";
import { headOf } from "../../lisp/syntax/tree.ts";
import { POINTS_ON, SAMPLE_NAME } from "./sample-drawing.ts";

/** One way for the simulated user to answer prompts. A command is tried with several. */
export interface Habits {
  /** The DXF type that the simulated user picks first. */
  type: string;
  /** Whether the user selects everything, and not only entities of `type`. */
  selectsAll: boolean;
  /** Whether the user presses Enter for numbers, words and options. */
  takesDefaults: boolean;
  /** The index of the answer to give first: 0 for the first keyword, 1 for the second, and so on. */
  choice: number;
  /** How often the user answers one repeated prompt before ending the loop. */
  rounds: number;
  endsWithEscape: boolean;
  /** Whether the user gives points that lie on entities of `type`, since a routine may pick by a point. */
  pointsAtEntities: boolean;
  /** Whether the user fills in a dialog's empty boxes and lists before pressing a button. */
  fillsDialogs: boolean;
}

const ESCAPE: Input = { cancel: true };
const MOST_PROMPTS = 200;
/** The points that are given as answers. The first lies inside a closed outline, and no three in a row are in line. */
const POINTS = ["130,10", "170,35", "140,70", "60,90", "20,50", "30,-30", "240,-40", "330,60"];

/** Lists the answers that give a value to each empty box and list of a dialog. */
function fillingOf({ dialog }: Expected): string[] {
  return (dialog?.tiles ?? []).flatMap((tile) => {
    if (!tile.key || tile.value !== "" || !dialog?.isEnabled(tile)) return [];
    return tile.kind === "edit_box" ? `${tile.key}=1` : tile.items.length > 0 ? `${tile.key}=0` : [];
  });
}

function keywordsOf({ keywords = "" }: Expected): string[] {
  const [local = ""] = keywords.split(/(?:^|\s)_/);
  return local.split(/\s+/).flatMap((word) => word.split(",", 1)[0] || []);
}

/** Makes a small file with the extension that a file prompt asks for, and returns its path. */
function sampleFile(session: Session): string {
  const extension = session.runtime.site.items[3]?.value;
  const name = `sample.${(typeof extension === "string" && /^\w+/.exec(extension)?.[0]) || "txt"}`;
  const path = `${session.files.temporaryFolder}/${name}`;
  session.files.write(path, Buffer.from("1,10,20,0\r\n2,30,50,0\r\n3,60,10,0\r\n"), false);
  return path;
}

/** A simulated user who answers each prompt by the kind of answer that it takes, never by its words. */
export class MadeUpUser {
  /** Whether the simulated user pressed Esc. */
  gaveUp = false;
  /** For each prompt: how often it was asked, how often that was a new round and not a retry, and the drawing's last revision. */
  private readonly history = new Map<string, { asked: number; rounds: number; revision: number }>();
  private readonly filled = new Set<string>();
  private points = 0;
  private picks = 0;
  private isSelecting = false;

  constructor(private readonly habits: Habits) {}

  answer(session: Session, prompt: string, expected: Expected): Input | undefined {
    if (session.prompts.length >= MOST_PROMPTS) return undefined;
    const endsSelection = this.isSelecting && expected.kind === "selection";
    this.isSelecting = false;
    if (endsSelection) return "";
    const filling = this.habits.fillsDialogs ? fillingOf(expected).find((each) => !this.filled.has(each)) : undefined;
    if (filling) {
      this.filled.add(filling);
      return filling;
    }
    const { site, callers, depth } = session.runtime;
    const command = session.variables.text("CMDNAMES");
    const key = [site, ...callers.slice(0, depth)].map(({ start }) => start).join() + (command && prompt);
    const entry = this.history.get(key) ?? { asked: 0, rounds: 0, revision: -1 };
    this.history.set(key, entry);
    const choices = this.choices(session, expected);
    // If a prompt for an entity comes again and the drawing is unchanged, the pick was of the wrong type.
    const isRefusal = session.prompts.at(-1)?.refusal !== undefined;
    const isRetry = isRefusal || (expected.kind === "entity" && entry.revision === session.drawing.revision);
    if (!isRetry || entry.asked >= 2 * choices.length) entry.rounds++;
    entry.revision = session.drawing.revision;
    const turn = entry.asked++;
    const over = entry.rounds - this.habits.rounds;
    const endsLoop = over > 0 && !(isRefusal && over === 1);
    const staysOpen = expected.kind === "dialog" && turn < choices.length;
    if (endsLoop && !staysOpen) {
      this.gaveUp ||= over > 2 || this.habits.endsWithEscape;
      return over > 2 || this.habits.endsWithEscape ? ESCAPE : "";
    }
    const answer = choices[isRetry || staysOpen ? turn % choices.length : 0] ?? "";
    if (typeof answer !== "string") this.picks++;
    this.isSelecting = expected.kind === "selection" && !/:S/i.test(String(site.items[1]?.value));
    return answer;
  }

  /** Lists the possible answers to a prompt, in the order in which they are tried when one is refused. */
  private choices(session: Session, expected: Expected): Input[] {
    const { choice, takesDefaults, selectsAll, type, pointsAtEntities } = this.habits;
    const points = (pointsAtEntities && POINTS_ON[type]) || POINTS;
    const from = (answers: string[]): string[] => {
      const first = choice % Math.max(1, answers.length);
      return [...(takesDefaults ? [""] : []), ...answers.slice(first), ...answers.slice(0, first)];
    };
    const keywords = keywordsOf(expected);
    switch (expected.kind) {
      case "point":
      case "corner":
        return [points[this.points++ % points.length] ?? "", ...keywords, "1", ""];
      case "distance":
        return [...from(["5", "20", "1"]), ...keywords];
      case "angle":
        return [...from(["30", "90"]), ...keywords];
      case "number":
        return [...from(["2", "5", "1"]), ...keywords];
      case "keyword":
        return [...from(keywords), ""];
      case "text":
        if (headOf(session.runtime.site) === "getfiled") return [sampleFile(session), ""];
        return [...from([SAMPLE_NAME, "1"]), ""];
      case "selection":
        return [selectsAll ? { select: "*" } : this.entity(session, type)];
      case "entity": {
        const types = new Set([type, ...session.drawing.entities().map((entity) => entity.type)]);
        return [...types].map((each) => this.entity(session, each));
      }
      case "dialog": {
        const buttons = expected.dialog?.tiles.filter(({ kind, key }) => /^(image_)?button$/.test(kind) && key) ?? [];
        const others = buttons.filter(({ attributes }) => attributes.get("is_cancel") !== "true");
        return ["", ...others.slice(0, 4).map(({ key }) => key)];
      }
    }
  }

  /** Picks an entity of a type. Each prompt gets the next one, since two picks seldom mean the same entity. */
  private entity({ drawing }: Session, type: string): Input {
    const entities = drawing.entities().filter((entity) => entity.type === type);
    return { select: `*[handle=${entities[this.picks % entities.length]?.handle ?? 0}]` };
  }
}
