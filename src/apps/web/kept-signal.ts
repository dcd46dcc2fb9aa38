import { type Signal, signal } from "@preact/signals";

/** Makes a signal whose value survives a reload of this tab. */
export function keptSignal<Value>(name: string, initial: Value): Signal<Value> {
  const key = `cadproof-${name}`;
  const kept = signal<Value>(JSON.parse(sessionStorage.getItem(key) ?? "null") ?? initial);
  kept.subscribe((value) => {
    try {
      sessionStorage.setItem(key, JSON.stringify(value ?? null));
    } catch {
      // A value too large for the browser's storage lasts only until the reload.
      sessionStorage.removeItem(key);
    }
  });
  return kept;
}
