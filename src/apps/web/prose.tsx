/** @jsxImportSource preact */
import type { JSX } from "preact";
import { Button } from "./controls.tsx";
import { Listing } from "./evidence.tsx";
import { editRoutine } from "./routine-state.ts";
import { words } from "./words.ts";

function Paragraph({ text }: { text: string }): JSX.Element {
  const spans = text.replace(/^#{1,6} +(.+)$/gm, "**$1**").split(/(`[^`\n]+`|(?<!\w)\*\*[^*\s][^*\n]*\*\*)/);
  return (
    <p class="prose">
      {spans.map((span, index) => {
        if (index % 2 === 0) return span;
        return span.startsWith("`") ? (
          <code key={index}>{span.slice(1, -1)}</code>
        ) : (
          <b key={index}>{span.slice(2, -2)}</b>
        );
      })}
    </p>
  );
}

function Code({ source }: { source: string }): JSX.Element {
  if (!/^\s*[(;]/.test(source)) return <pre>{source}</pre>;
  return (
    <div class="sample">
      <Listing source={source} />
      <Button onClick={() => editRoutine(source)}>{words().toEditor}</Button>
    </div>
  );
}

/** Shows a model's text with Markdown's code, bold and headings. All else, HTML and links included, stays plain text. */
export function Prose({ text }: { text: string }): JSX.Element {
  return (
    <>
      {text
        .split(/^```.*\n([\s\S]*?)\n```[ \t]*$/m)
        .map((part, index) =>
          index % 2 ? <Code key={index} source={part} /> : part.trim() && <Paragraph key={index} text={part.trim()} />,
        )}
    </>
  );
}
