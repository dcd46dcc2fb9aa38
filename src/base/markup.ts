/** Escapes text for XML or HTML. Control characters are replaced, since XML 1.0 cannot hold most of them at all. */
export function escapeMarkup(text: string): string {
  return text
    .replace(/[^\t\n\r\x20-\ufffd]/g, "\ufffd")
    .replace(/[<>&"\n]/g, (character) => `&#${character.charCodeAt(0)};`);
}
