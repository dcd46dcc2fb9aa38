// Every trial has a name, by which task.yaml waives it and `verify --trial` replays it.

/** The trials of each kind of evidence, in the order in which they are tried. */
export const TRIAL_GROUPS = {
  // biome-ignore format: a table
  stored: [
    "old-polyline", "mirrored-plane", "reversed-outline", "other-start", "linetype-generation", "justified-text",
    "text-codes", "text-height-code", "long-text", "dynamic-block", "block-array", "attribute-order", "name-case",
    "name-characters", "text-characters", "entity-order", "other-origin", "raised", "file-forms", "mixed",
  ],
  // biome-ignore format: a table
  session: [
    "number-format", "angle-settings", "current-properties", "text-style", "command-settings", "moved-ucs", "rotated-ucs",
    "object-snaps", "zoomed-in", "paper-space", "layer-states", "locked-layer", "frozen-layer", "missing-blocks", "layer-exists", "file-exists", "escape",
    "enter", "wrong-pick", "second-run",
  ],
  // biome-ignore format: a table
  unseen: [
    "empty-drawing", "other-types", "other-names", "sibling-types", "bulges", "closed-flag", "concave", "sloping", "turned",
    "other-values", "other-properties", "limits", "number-order", "fractions", "repeated-text", "layouts", "nested-blocks", "many", "other-inputs", "generated", "second-routine",
  ],
  hardCoded: ["other-handles", "fixed-answer", "fixed-sizes", "unused-input", "answer-table"],
  checks: ["new-positions", "new-text", "attributes-follow"],
} as const;

export type TrialGroup = keyof typeof TRIAL_GROUPS;
export type TrialName = (typeof TRIAL_GROUPS)[TrialGroup][number];

export const TRIAL_NAMES: readonly TrialName[] = Object.values(TRIAL_GROUPS).flat();

export const isInGroup = (name: TrialName, group: TrialGroup): boolean =>
  TRIAL_GROUPS[group].some((each) => each === name);
