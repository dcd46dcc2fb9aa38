import { type VerifyResult, verdictOf } from "./result.ts";

/** Returns the result with its verdict lowered to `unverified` at best, and the reason added to its findings. */
export function withDoubt(result: VerifyResult, message: string, suggestion = ""): VerifyResult {
  const findings = [...result.findings, { kind: "weak-checks", severity: "error", message, suggestion } as const];
  return { ...result, ok: false, findings, verdict: verdictOf(result.checks, findings) };
}
