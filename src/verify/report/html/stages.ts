/** The three pictures of a change. `CHANGE_KINDS` are the ways in which the difference picture marks an entity. */
export const STAGES = ["before", "after", "difference"] as const;
export const CHANGE_KINDS = ["added", "modified", "former", "removed"] as const;
