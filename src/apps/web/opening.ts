import { attempt, openProject } from "./project-state.ts";
import { attachToRoutine, openRoutineFile } from "./routine-state.ts";

export const OPENABLE = ".dwg,.dxf,.lsp,.dcl";

const isLisp = ({ name }: File): boolean => /\.lsp$/i.test(name);
/** Whether a file is a routine or its data. Any other file is opened as a drawing, so that the user is told if it is none. */
const isCompanion = ({ name }: File): boolean => /\.(lsp|dcl|csv|txt|dat|ini|lin|pat)$/i.test(name);

/** Opens files: a drawing becomes a project, the first routine goes into the editor, and the rest are attached. */
export function openFiles(files: readonly File[]): Promise<boolean> {
  return attempt(async () => {
    const [drawing, routine] = [files.find((file) => !isCompanion(file)), files.find(isLisp)];
    if (drawing) await openProject("POST", `/projects?name=${encodeURIComponent(drawing.name)}`, drawing);
    if (routine) await openRoutineFile(routine);
    for (const file of files) if (file !== routine && isCompanion(file)) await attachToRoutine(file);
  });
}

export const openPath = (path: string): Promise<void> =>
  openProject("POST", `/projects?path=${encodeURIComponent(path)}`);
