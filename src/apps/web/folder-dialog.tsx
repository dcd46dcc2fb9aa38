/** @jsxImportSource preact */
import { useSignal } from "@preact/signals";
import type { JSX } from "preact";
import { useEffect } from "preact/hooks";
import type { FolderListing } from "../http/workbench/types.ts";
import { api, request } from "./api.ts";
import { Button, Dialog, submitted } from "./controls.tsx";
import { openFiles, openPath } from "./opening.ts";
import { attempt, dialog, project } from "./project-state.ts";
import { words } from "./words.ts";

const LAST_FOLDER = "cadproof-folder";

export const listFolder = (path = ""): Promise<FolderListing> =>
  api("GET", `/folders?path=${encodeURIComponent(path)}`);

export const pathIn = ({ path, separator }: FolderListing, name: string): string =>
  path.endsWith(separator) ? path + name : path + separator + name;

/** Opens a routine in the editor, and attaches the folder's dialog files, since it may load any of them. */
async function openRoutine(listing: FolderListing, routine: string): Promise<void> {
  const names = [routine, ...listing.routines.filter((name) => /\.dcl$/i.test(name))];
  const fetched = names.map(async (name) => {
    const response = await request("GET", `/folders/routine?path=${encodeURIComponent(pathIn(listing, name))}`);
    return new File([await response.blob()], name);
  });
  if (await openFiles(await Promise.all(fetched))) dialog.value = undefined;
}

export function FolderDialog(): JSX.Element {
  const shown = useSignal<FolderListing | undefined>(undefined);
  const show = (listing: FolderListing): void => {
    shown.value = listing;
    localStorage.setItem(LAST_FOLDER, listing.path);
  };
  const go = (path: string) => attempt(() => listFolder(path).then(show));
  useEffect(() => {
    const last = project.value?.source?.folder ?? localStorage.getItem(LAST_FOLDER) ?? "";
    void attempt(() =>
      listFolder(last)
        .catch(() => listFolder())
        .then(show),
    );
  }, []);
  const listing = shown.value;
  const entries = (kind: string, names: string[], open: (name: string) => unknown) =>
    names.map((name) => (
      <li key={name} class={kind}>
        <Button onClick={() => open(name)}>{name}</Button>
      </li>
    ));
  return (
    <Dialog title={words().openFolder}>
      <p class="muted">{words().folderHint}</p>
      <form class="row" onSubmit={submitted((values) => go(String(values.get("path"))))}>
        <Button disabled={!listing?.parent} label={words().parentFolder} onClick={() => go(listing?.parent ?? "")}>
          ↑
        </Button>
        <input
          key={listing?.path}
          class="grow"
          name="path"
          aria-label={words().folderPath}
          defaultValue={listing?.path}
        />
        <button type="submit">{words().go}</button>
      </form>
      {listing && (
        <>
          {listing.roots.length > 1 && <ul class="row roots">{entries("root", listing.roots, go)}</ul>}
          <ul class="entries">
            {entries("subfolder", listing.folders, (name) => go(pathIn(listing, name)))}
            {entries("sheet", listing.drawings, (name) => attempt(() => openPath(pathIn(listing, name))))}
            {entries(
              "lisp",
              listing.routines.filter((name) => /\.lsp$/i.test(name)),
              (name) => attempt(() => openRoutine(listing, name)),
            )}
          </ul>
          {listing.drawings.length === 0 && <p class="muted">{words().noDrawings}</p>}
        </>
      )}
    </Dialog>
  );
}
