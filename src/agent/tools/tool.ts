import type { JSONSchema7 } from "@ai-sdk/provider";
import { z } from "zod";
import { CadproofError } from "../../base/errors.ts";
import type { Image } from "../events.ts";

export interface ToolOutput {
  text: string;
  /** Whether the tool call succeeded. It defaults to true. */
  ok?: boolean;
  /** Tells the user why the call failed, if the first line of `text` does not. */
  problem?: string;
  image?: Image;
}

export interface Tool {
  name: string;
  description: string;
  inputSchema: JSONSchema7;
  /** Whether the tool changes nothing, so that it may run at the same time as other read-only tools. */
  readOnly: boolean;
  run(input: unknown): Promise<ToolOutput>;
  /** Releases the tool's resources when the step ends. */
  close?(): Promise<void>;
}

interface ToolDefinition<Schema extends z.ZodType> {
  name: string;
  description: string;
  input: Schema;
  readOnly?: boolean;
  run(input: z.output<Schema>): string | ToolOutput | Promise<string | ToolOutput>;
}

function jsonSchemaOf(schema: z.ZodType): JSONSchema7 {
  const { $schema: _dialect, ...rest } = z.toJSONSchema(schema, { io: "input", target: "draft-7" });
  return rest as JSONSchema7;
}

export function defineTool<Schema extends z.ZodType>(definition: ToolDefinition<Schema>): Tool {
  const { name, description, input, readOnly = false } = definition;
  return {
    name,
    description,
    readOnly,
    inputSchema: jsonSchemaOf(input),
    async run(raw) {
      const parsed = input.safeParse(raw);
      if (!parsed.success) throw new CadproofError("bad-arguments", z.prettifyError(parsed.error));
      const output = await definition.run(parsed.data);
      return typeof output === "string" ? { text: output } : output;
    },
  };
}

export const refusal = (text: string): ToolOutput => ({ ok: false, text });

export const imageOf = ({ mimeType, bytes }: { mimeType: string; bytes: Buffer }): Image => ({
  mediaType: mimeType,
  base64: bytes.toString("base64"),
});
