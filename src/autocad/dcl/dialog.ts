import { messages } from "../../base/messages/messages.ts";
import type { Value } from "../../lisp/values.ts";
import { bareTile, MAX_TILE_DEPTH, parseDcl, type TileNode } from "./parser.ts";

const MAX_TILES = 10_000;

const PRIMITIVES = new Set(
  `dialog cluster tile button image_button edit_box list_box popup_list radio_button toggle slider text image spacer
  row column radio_row radio_column radio_cluster boxed_row boxed_column boxed_radio_row boxed_radio_column
  concatenation paragraph`.split(/\s+/),
);

/** The ready-made tiles that every dialog may use. */
const STANDARD_TILES = parseDcl(`
  text_part : text {}  errtile : text { key = "error"; }  spacer_0 : spacer {}  spacer_1 : spacer {}
  retirement_button : button {}  default_button : button { is_default = true; }
  icon_image : image_button {}  image_block : image {}
  ok_button : button { key = "accept"; label = "OK"; is_default = true; }
  cancel_button : button { key = "cancel"; label = "Cancel"; is_cancel = true; }
  help_button : button { key = "help"; label = "Help"; }
  info_button : button { key = "info"; label = "Info..."; }
  ok_only : column { : ok_button { is_cancel = true; } }
  ok_cancel : column { ok_button; cancel_button; }
  ok_cancel_err : column { ok_cancel; errtile; }
  ok_cancel_help : column { ok_cancel; help_button; }
  ok_cancel_help_errtile : column { ok_cancel_help; errtile; }
  ok_cancel_help_info : column { ok_cancel_help; info_button; }
  edit12_box : edit_box {}  edit32_box : edit_box {}  fcf_ebox : edit_box {}  fcf_ebox1 : edit_box {}  fcf_ibut : image_button {}
`).definitions;

export interface Tile {
  kind: string;
  key: string;
  attributes: ReadonlyMap<string, string>;
  parent: Tile | undefined;
  value: string;
  enabled: boolean;
  items: string[];
  action: string | undefined;
  data: Value;
}

export class DialogError extends Error {}

const isRadioCluster = (tile: Tile | undefined): boolean => tile !== undefined && /radio_(?!button)/.test(tile.kind);

/** An open DCL dialog box. It holds the tiles and their values, and draws nothing. */
export class Dialog {
  readonly tiles: Tile[] = [];
  /** The dialog's result, which `done_dialog` sets to close it. */
  status: number | undefined;

  constructor(
    readonly name: string,
    private readonly definitions: ReadonlyMap<string, TileNode>,
    /** The action that runs for a tile which has none of its own. */
    readonly defaultAction: string,
  ) {
    this.build(bareTile(name), undefined, 0);
    for (const tile of this.tiles) {
      if (tile.kind === "radio_button" && tile.value === "1") this.setValue(tile, "1");
    }
  }

  tile(key: string): Tile | undefined {
    return key === "" ? undefined : this.tiles.find((tile) => tile.key === key);
  }

  flagged(attribute: "is_default" | "is_cancel"): Tile | undefined {
    return this.tiles.find((tile) => tile.attributes.get(attribute) === "true");
  }

  isEnabled(tile: Tile): boolean {
    return tile.enabled && (!tile.parent || this.isEnabled(tile.parent));
  }

  /** Sets a tile's value. A radio cluster's value is the key of its chosen button. */
  setValue(tile: Tile, value: string): void {
    const chosen = isRadioCluster(tile) ? this.tile(value) : value === "1" ? tile : undefined;
    tile.value = value;
    if (chosen?.kind !== "radio_button") return;
    let cluster = chosen.parent;
    while (cluster && !isRadioCluster(cluster)) cluster = cluster.parent;
    const within = (each: Tile | undefined): boolean => each !== undefined && (each === cluster || within(each.parent));
    for (const other of this.tiles) {
      if (other.kind === "radio_button" && (cluster ? within(other) : other.parent === chosen.parent))
        other.value = "0";
    }
    chosen.value = "1";
    if (cluster) cluster.value = chosen.key;
  }

  private build(node: TileNode, parent: Tile | undefined, depth: number): void {
    if (depth > MAX_TILE_DEPTH || this.tiles.length > MAX_TILES)
      throw new DialogError(messages().autocad.tileInItself(node.kind));
    if (!PRIMITIVES.has(node.kind)) {
      const prototype = this.definitions.get(node.kind) ?? STANDARD_TILES.get(node.kind);
      if (!prototype) throw new DialogError(messages().autocad.undefinedTile(node.kind));
      const attributes = new Map([...prototype.attributes, ...node.attributes]);
      const children = [...prototype.children, ...node.children];
      this.build({ kind: prototype.kind, attributes, children }, parent, depth + 1);
      return;
    }
    const { kind, attributes } = node;
    const tile: Tile = {
      kind,
      key: attributes.get("key") ?? "",
      attributes,
      parent,
      value: attributes.get("value") ?? initialValue(node),
      enabled: attributes.get("is_enabled") !== "false",
      items: attributes.get("list")?.split("\n") ?? [],
      action: attributes.get("action"),
      data: "",
    };
    this.tiles.push(tile);
    for (const child of node.children) this.build(child, tile, depth + 1);
  }
}

function initialValue({ kind, attributes }: TileNode): string {
  if (kind === "slider") return attributes.get("min_value") ?? "0";
  if (kind === "text") return attributes.get("label") ?? "";
  return ["toggle", "radio_button", "popup_list"].includes(kind) ? "0" : "";
}
