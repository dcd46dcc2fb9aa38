import type { Settings } from "../../base/settings.ts";

export interface HealthCheck {
  name: string;
  /** Only a `problem` makes `doctor` fail. */
  state: "ok" | "repaired" | "warning" | "problem";
  detail: string;
}

export interface DoctorContext {
  folder: string;
  settings: Settings;
  /** Asked before a risky repair. */
  confirm(action: string, reason: string): Promise<boolean>;
}

export type Observation = [state: HealthCheck["state"], detail: string];
