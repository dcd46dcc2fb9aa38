import type { Settings } from "../../base/settings.ts";

export interface HealthCheck {
  name: string;
  /** The result of the health check. Only `problem` makes the `doctor` command fail. */
  state: "ok" | "repaired" | "warning" | "problem";
  detail: string;
}

export interface DoctorContext {
  folder: string;
  settings: Settings;
  /** Asks the user for consent before a risky repair. */
  confirm(action: string, reason: string): Promise<boolean>;
}

export type Observation = [state: HealthCheck["state"], detail: string];
