/** The three pictures of a change, and the four ways in which the last one marks an entity. */
export const STAGES = ["before", "after", "difference"] as const;
export const CHANGE_KINDS = ["added", "modified", "former", "removed"] as const;
