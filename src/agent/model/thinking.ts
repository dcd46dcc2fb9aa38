// Anthropic binds a thinking block to all that came before it: the system prompt, the tools and the earlier messages.
// It refuses a block whose context has changed, as it does after a hand-over, a summary or the loading of more tools.
import { digest } from "../store/json-files.ts";
import type { Message, ModelRequest, Reply } from "./messages.ts";

/** Removes thinking blocks whose context has changed. Also returns a digest of the context for the next reply. */
export function withValidThinking({ system, tools, messages }: ModelRequest): { messages: Message[]; context: string } {
  let context = digest([system, tools]);
  const valid: Message[] = [];
  for (const message of messages) {
    const kept = { ...message };
    if (kept.role === "assistant")
      kept.content = kept.content.filter(
        (part) => part.type !== "reasoning" || part.providerOptions?.cadproof?.context === context,
      );
    context = digest([context, kept]);
    valid.push(kept);
  }
  return { messages: valid, context };
}

/** Tags each thinking block of a reply with the digest of the context in which it was written. */
export function markThinking(reply: Reply, context: string): Reply {
  for (const part of reply.content)
    if (part.type === "reasoning") part.providerOptions = { ...part.providerOptions, cadproof: { context } };
  return reply;
}
